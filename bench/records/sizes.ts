import { COMPETENT } from '../../shared/bots/bot.ts';
import { local, remote } from '../../shared/master/receiver-profile.ts';
import { DEFAULT_SETTINGS } from '../../shared/modes/registry.ts';
import { createWorld } from '../../shared/modes/simulations.ts';
import { Outcome } from '../../shared/rules/match.ts';
import { FIRST_SPECTATOR, MAP_MIDDLE, TICK_HZ, ticks } from '../../shared/rules/scale.ts';
import type { SettingsChange } from '../../shared/rules/settings.ts';
import { navigationOf } from '../../shared/sim/world.ts';
import { stateOf } from '../../shared/state/world-state.ts';
import { HeadlessMatch } from '../../shared/testing/headless-match.ts';
import { Recording, saveOf } from '../../shared/testing/recording.ts';
import { progress } from '../harness/report.ts';
import { sum } from '../harness/statistics.ts';
import { assertWorkload } from '../harness/workload.ts';
import { megabytes } from '../memory/heap.ts';
import { cameraOnFront, FAIR } from '../wire/workload.ts';

export interface Played {
  seconds: number;
  peakUnits: number;
  /** As the host's page records it, and as a guest's does. */
  replays: Uint8Array[];
  /** All that the guest was sent. */
  wireBytes: number;
  /** The largest of one each 30 s. */
  save: Uint8Array;
  /** The longest that copying the World for a save took. */
  copyMs: number;
  /** Of the process, less the files, after each quarter. */
  megabytes: number[];
}

/** Four bots play, while a host's page and a guest's record, with their cameras on the east wall. */
export async function play(settings: SettingsChange, mostSeconds: number): Promise<Played> {
  const world = createWorld({ ...DEFAULT_SETTINGS, map: 'pass', ...settings });
  const match = new HeadlessMatch(world);
  const camera = cameraOnFront(world, 66);
  camera.lookAt({ x: MAP_MIDDLE + 36, z: MAP_MIDDLE });
  for (const seat of [0, 1, 2, 3]) match.master.attachBot(seat, COMPETENT);
  const viewers = [local, remote].map((profile, index) => {
    const recording = new Recording(world, navigationOf(world).terrain);
    const { replica } = match.join(
      FIRST_SPECTATOR + index,
      index === 0 ? { delayMs: 1 } : FAIR.conditions,
      { onSnapshot: (...shown) => recording.sampler.add(...shown) },
      profile(world.settings),
    );
    replica.reportCamera(camera.report);
    return { recording, replica };
  });

  const played = {
    peakUnits: 0,
    save: new Uint8Array(0) as Uint8Array,
    copyMs: 0,
    megabytes: [] as number[],
  };
  const quarter = ticks(mostSeconds / 4);
  while (world.match.tick < ticks(mostSeconds) && world.match.outcome === Outcome.open) {
    match.tick();
    if (world.match.tick % quarter === 0) {
      progress(`${settings.mode}: ${world.match.tick / TICK_HZ} s`);
      const stored = await Promise.all(viewers.map(({ recording }) => recording.bytes()));
      played.megabytes.push((await megabytes()) - sum(stored) / 1e6);
    }
    if (world.match.tick % Math.min(quarter, ticks(30)) > 0) continue;
    const began = performance.now();
    structuredClone(stateOf(world));
    played.copyMs = Math.max(played.copyMs, performance.now() - began);
    const save = await saveOf(world);
    if (save.length > played.save.length) played.save = save;
    played.peakUnits = Math.max(played.peakUnits, sum(world.units.alive));
  }
  const seconds = world.match.tick / TICK_HZ;
  assertWorkload(seconds > 0.9 * mostSeconds, 'the match to last', seconds);
  const replays = await Promise.all(viewers.map(({ recording }) => recording.file()));
  return { ...played, seconds, replays, wireBytes: viewers[1].replica.connection.counts.bytesIn };
}
