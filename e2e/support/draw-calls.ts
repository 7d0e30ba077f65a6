import type { BrowserContext } from '@playwright/test';

declare global {
  interface Window {
    drawn: { frames: number; calls: number; mostCalls: number; isStubbed: boolean };
  }
}

/**
 * Counts a profile's WebGL frames and draw calls from outside the game, in `window.drawn`. While `isStubbed` is set,
 * each call draws one triangle, so that without a GPU the game's script still does all of its work at a real frame
 * rate.
 */
export async function watchDrawCalls(profile: BrowserContext, isStubbed: boolean): Promise<void> {
  await profile.addInitScript((isStubbed) => {
    const drawn = (window.drawn = { frames: 0, calls: 0, mostCalls: 0, isStubbed });
    const gl = WebGL2RenderingContext.prototype as unknown as Record<string, (...args: number[]) => void>;
    for (const name of ['drawElements', 'drawElementsInstanced', 'drawArrays', 'drawArraysInstanced']) {
      const draw = gl[name];
      gl[name] = function (...args) {
        if (drawn.calls++ === 0) {
          queueMicrotask(() =>
            Object.assign(drawn, {
              frames: drawn.frames + 1,
              calls: 0,
              mostCalls: Math.max(drawn.mostCalls, drawn.calls),
            }),
          );
        }
        if (drawn.isStubbed) args[name.includes('Elements') ? 1 : 2] = 3;
        if (drawn.isStubbed && name.endsWith('Instanced')) args[args.length - 1] = 1;
        draw.apply(this, args);
      };
    }
  }, isStubbed);
}
