import { execFileSync } from 'node:child_process';
import { Lab, labObstacle, type Home } from '../e2e/support/lab.ts';
import type { Player } from '../e2e/support/player.ts';
import type { GameServer } from '../e2e/support/server.ts';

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

/** Gives a trial a new Great Battle between two homes of the NAT lab, ten seconds in and on the direct route. */
export async function inLab<Result>(units: number, trial: (pair: Pair) => Promise<Result>): Promise<Result> {
  const lab = new Lab();
  try {
    const server = await lab.serve();
    const homes = [await lab.addHome('cone'), await lab.addHome('cone')];
    const { host, guest } = await lab.play(homes, `?host=battle&seed=1&units=${units}`);
    await guest.until((state) => state.route === 'direct' && state.tick > 300);
    return await trial({ server, homes, host, guest });
  } finally {
    await lab.close();
  }
}
