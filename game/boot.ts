import type { Inspection } from './inspection.ts';

// The entry script. It prefetches the game's files into the browser's cache with a progress bar, then starts the game.

const EMPTY_INSPECTION: Inspection = {
  ...{ phase: 'menu', room: null, seat: null, master: false, route: null, camera: null, quality: 'off' },
  ...{ epoch: 0, tick: 0, drawnTick: 0, snapshots: 0 },
  ...{ resyncs: 0, malformed: 0, projectiles: 0, drawCalls: 0 },
  ...{ match: {}, units: [], buildings: [], fields: [], selected: [], transport: null },
};
window.glenhold = Object.freeze({ inspect: () => structuredClone(EMPTY_INSPECTION) });

const screen = document.getElementById('loading') as HTMLElement;
const bar = screen.querySelector('progress') as HTMLProgressElement;

/** The build lists each file as `path:bytes`. Sizes are uncompressed, because that is what a response stream counts. */
const files = (bar.dataset.files?.match(/\S+/g) ?? []).map((file) => file.split(':'));

async function fetchWithProgress(path: string): Promise<void> {
  const reader = (await fetch(path)).body?.getReader();
  for (let part = await reader?.read(); part?.value; part = await reader?.read())
    bar.value += part.value.length;
}

async function load(): Promise<void> {
  // Set by public/check-browser.js.
  if (screen.hasAttribute('data-unsupported')) return;
  bar.max = files.reduce((sum, [, bytes]) => sum + Number(bytes), 0) || 1;
  // A failed prefetch is ignored, since the game runs without a font. The import fails if anything essential is
  // missing.
  await Promise.allSettled(files.map(([path]) => fetchWithProgress(path)));
  await import('./main.tsx');
  screen.remove();
}

load().catch((error: unknown) => {
  const [message, button] = ['p', 'button'].map((tag) => screen.querySelector(tag) as HTMLElement);
  message.textContent = 'Glenhold did not load. Check your connection.';
  button.hidden = false;
  button.addEventListener('click', () => location.reload());
  console.error(error);
});
