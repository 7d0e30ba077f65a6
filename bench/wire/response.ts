import { HeadlessMatch } from '../../shared/testing/headless-match.ts';
import { length, TICK_MS } from '../../shared/rules/scale.ts';
import { Scenario } from '../../shared/testing/scenario.ts';
import { inSteps } from '../../shared/terrain/mesh.ts';

const SHOWN_METRES = 0.1;
const CLICKS = 30;

/** For each of several clicks at a 200 ms round trip: the milliseconds until the unit is drawn 10 cm from where it stood. */
export function responseTimes(): number[] {
  const scenario = Scenario.quiet();
  const unit = scenario.friend('scotsman', 120, 140);
  const match = new HeadlessMatch(scenario.world);
  const { replica } = match.join(0, { delayMs: 100 });
  const { x, z } = replica.interpolated;
  return Array.from({ length: CLICKS }, (_, click) => {
    // One tick more than a whole number of snapshots, so that the clicks fall at every phase of them.
    match.run(121 - (scenario.world.match.tick % 3) + click);
    const [fromX, fromZ] = [x[unit], z[unit]];
    replica.command({
      type: 'move',
      units: [unit],
      queue: false,
      ...inSteps({ x: click % 2 === 0 ? 128 : 120, z: 140 }),
    });
    let [frames, before, metres] = [0, 0, 0];
    for (; metres < SHOWN_METRES; frames++) {
      match.run(1);
      [before, metres] = [metres, length(x[unit] - fromX, z[unit] - fromZ)];
    }
    return (frames - (metres - SHOWN_METRES) / (metres - before)) * TICK_MS;
  });
}
