import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Inspection } from '../../game/inspection.ts';
import { Lab, labObstacle, type Home } from '../../e2e/support/lab.ts';
import { waitFor, type Player } from '../../e2e/support/player.ts';
import type { GameServer } from '../../e2e/support/server.ts';

export interface Pair {
  server: GameServer;
  homes: Home[];
  host: Player;
  guest: Player;
}

const obstacle = labObstacle();
if (obstacle) {
  console.error(obstacle);
  process.exit(1);
}
execFileSync(process.execPath, ['scripts/build.js'], { stdio: 'inherit' });

/** A few of a player's figures. Carrying thousands of units out of the page, again and again, would slow it. */
export async function readCounters({
  page,
}: Player): Promise<Pick<Inspection, 'tick' | 'snapshots' | 'route'>> {
  await sleep(200);
  return page.evaluate(() => {
    const { tick, snapshots, route } = window.glenhold.inspect();
    return { tick, snapshots, route };
  });
}

/** Gives a trial a new Great Battle between two homes of the NAT lab, ten seconds in and on the direct route. */
export async function inLab<Result>(units: number, trial: (pair: Pair) => Promise<Result>): Promise<Result> {
  const lab = new Lab();
  try {
    const server = await lab.serve();
    const homes = [await lab.addHome('cone'), await lab.addHome('cone')];
    const { host, guest } = await lab.play(homes, `?host=battle&seed=1&units=${units}`);
    await waitFor(
      async () => (await readCounters(guest)).tick > 300 && (await readCounters(guest)).route === 'direct',
      () => 'the direct route',
    );
    return await trial({ server, homes, host, guest });
  } finally {
    await lab.close();
  }
}
