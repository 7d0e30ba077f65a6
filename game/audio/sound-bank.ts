import type { Sound } from './synth/layers.ts';
import { BUILDING_SOUNDS } from './sounds/buildings.ts';
import { CUES } from './sounds/cues.ts';
import { DRUMS } from './sounds/drums.ts';
import { MATCH_SOUNDS } from './sounds/match.ts';
import { PROJECTILE_SOUNDS } from './sounds/projectiles.ts';
import { ABILITY_SOUNDS, UNIT_SOUNDS, WORK_SOUNDS } from './sounds/units.ts';
import { render, SAMPLE_HZ } from './synth/synth.ts';

const WITHOUT_WORKER_MS = 50;

interface Table {
  [name: string]: Table | Sound | null;
}

const flatten = (table: Table, path = ''): [string, Sound][] =>
  Object.entries(table).flatMap(([name, row]): [string, Sound][] => {
    if (!row) return [];
    return 'layers' in row ? [[path + name, row as Sound]] : flatten(row, `${path}${name} `);
  });

/** Every sound by name, in the order in which they are likely to be needed. */
export const SOUNDS = flatten({
  cue: CUES,
  work: WORK_SOUNDS,
  abilities: ABILITY_SOUNDS,
  projectile: PROJECTILE_SOUNDS,
  unit: UNIT_SOUNDS,
  drum: DRUMS,
  match: MATCH_SOUNDS,
  building: BUILDING_SOUNDS,
});

export type SoundBank = ReadonlyMap<Sound, AudioBuffer>;

/** Renders each sound once, in a Worker so that no frame is delayed. The bank fills over about a second. */
export function renderSoundBank(context: BaseAudioContext): SoundBank {
  const bank = new Map<Sound, AudioBuffer>();
  const waiting = SOUNDS.map(([, sound]) => sound);
  const keep = (samples: Float32Array<ArrayBuffer>): void => {
    const buffer = context.createBuffer(1, samples.length, SAMPLE_HZ);
    buffer.copyToChannel(samples, 0);
    bank.set(waiting.shift() as Sound, buffer);
  };
  const renderHere = (): void => {
    keep(render(waiting[0].layers));
    if (waiting.length > 0) setTimeout(renderHere, WITHOUT_WORKER_MS);
  };

  const worker = new Worker(new URL('./synth/synth.worker.ts', import.meta.url), { type: 'module' });
  worker.onmessage = ({ data }: MessageEvent<Float32Array<ArrayBuffer>>): void => {
    keep(data);
    if (waiting.length > 0) worker.postMessage(waiting[0].layers);
    else worker.terminate();
  };
  // A match can outlive its server, so the Worker's script may fail to load.
  worker.onerror = renderHere;
  worker.postMessage(waiting[0].layers);
  return bank;
}
