import { progress } from '../harness/report.ts';
import { round } from '../harness/statistics.ts';
import { runTrial, type Trial } from './load.ts';
import type { ServerProcess } from './server-process.ts';

export const MAX_P99_MS = 20;
const STEP_ROOMS = 400;
const FINEST_STEP_ROOMS = 50;
/** Glenhold's default limit on connections allows 5,000. */
const MAX_ROOMS = 4800;
const BUSY_SHARE = 0.75;

export interface Capacity {
  /** The largest load that held, or null if none did. */
  held: Trial | null;
  limitedBy: 'server' | 'generator' | 'machine' | 'search';
  trials: Trial[];
}

const holds = ({ p99Ms, lost, serverLoad }: Trial): boolean =>
  p99Ms < MAX_P99_MS && lost === 0 && serverLoad <= 1;

/**
 * Whichever was the busier under the smallest load that failed. If neither was near a whole core, another process was
 * using the machine. If no load failed, the search ran out of time or of rooms.
 */
function limitOf(failed: Trial | null): Capacity['limitedBy'] {
  if (!failed) return 'search';
  if (Math.max(failed.generatorLoad, failed.serverLoad) < BUSY_SHARE) return 'machine';
  return failed.generatorLoad > failed.serverLoad ? 'generator' : 'server';
}

/** Raises the load until it fails, then bisects. A near miss is retried, in case the machine was busy. */
export async function findCapacity(
  relay: ServerProcess,
  trialSeconds: number,
  maxSeconds: number,
): Promise<Capacity> {
  const deadline = Date.now() + maxSeconds * 1000;
  const trials: Trial[] = [];
  async function attempt(rooms: number): Promise<Trial> {
    const trial = await runTrial(relay, rooms, trialSeconds);
    progress(`${relay.implementation.title}: ${rooms} rooms, p99 ${round(trial.p99Ms)} ms`);
    trials.push(trial);
    return trial;
  }

  let held: Trial | null = null;
  let failed: Trial | null = null;
  for (let step = STEP_ROOMS; step >= FINEST_STEP_ROOMS && Date.now() < deadline; step /= failed ? 2 : 1) {
    const rooms: number = (held?.rooms ?? 0) + step;
    if (rooms > MAX_ROOMS) break;
    let trial: Trial = await attempt(rooms);
    if (!holds(trial) && trial.p99Ms < 10 * MAX_P99_MS) trial = await attempt(rooms);
    if (holds(trial)) held = trial;
    else failed = trial;
  }
  return { held, limitedBy: limitOf(failed), trials };
}
