import type { Inspection } from './inspection.ts';

// All that the page loads by itself. It fetches the game into the browser's cache, showing how far that is, and starts it.

const EMPTY_INSPECTION: Inspection = {
  ...{ phase: 'menu', room: null, seat: null, master: false, route: null, camera: null, quality: 'off' },
  ...{ epoch: 0, tick: 0, snapshots: 0, resyncs: 0, malformed: 0, projectiles: 0, drawCalls: 0 },
  ...{ match: {}, units: [], buildings: [], fields: [], selected: [] },
};
window.glenhold = Object.freeze({ inspect: () => structuredClone(EMPTY_INSPECTION) });

const screen = document.getElementById('loading') as HTMLElement;
const bar = screen.querySelector('progress') as HTMLProgressElement;

/** The build lists each file as `path:bytes`, uncompressed, which is how a stream hands them over. */
const files = (bar.dataset.files?.match(/\S+/g) ?? []).map((file) => file.split(':'));

async function fetchWithProgress(path: string): Promise<void> {
  const reader = (await fetch(path)).body?.getReader();
  for (let part = await reader?.read(); part?.value; part = await reader?.read())
    bar.value += part.value.length;
}

async function load(): Promise<void> {
  bar.max = files.reduce((sum, [, bytes]) => sum + Number(bytes), 0) || 1;
  // The import is the judge of what is missing: the game runs without a font.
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
