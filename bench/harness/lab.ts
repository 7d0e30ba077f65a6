import { Lab, labUnavailableReason, type Home } from '../../e2e/support/lab.ts';
import { waitFor, type Player } from '../../e2e/support/player.ts';
import type { GameServer } from '../../e2e/support/server.ts';
import { exitWith } from './options.ts';
import { assertPageShowsBattle, readCounters } from './page.ts';
import { buildGame } from './processes.ts';

export interface LabMatch {
  server: GameServer;
  homes: Home[];
  host: Player;
  guest: Player;
}

/** Exits if this machine cannot run the NAT lab, and otherwise builds the game. */
export function prepareLab(): void {
  const obstacle = labUnavailableReason();
  if (obstacle) exitWith(obstacle);
  buildGame();
}

/** Gives a trial a new match between two homes of the NAT lab, ten seconds in and on the direct route. */
export async function inLabMatch<Result>(
  query: string,
  trial: (match: LabMatch) => Promise<Result>,
): Promise<Result> {
  const lab = new Lab();
  try {
    const server = await lab.serve();
    const homes = [await lab.addHome('cone'), await lab.addHome('cone')];
    const { host, guest } = await lab.play(homes, query);
    await waitFor(
      () => readCounters(guest).then(({ tick, route }) => tick > 270 && route === 'direct'),
      () => 'the direct route',
    );
    return await trial({ server, homes, host, guest });
  } finally {
    await lab.close();
  }
}

/** The same for a Great Battle. */
export const inLab = <Result>(units: number, trial: (match: LabMatch) => Promise<Result>): Promise<Result> =>
  inLabMatch(`?host=battle&seed=1&units=${units}`, async (match) => {
    await assertPageShowsBattle(match.guest, units);
    return trial(match);
  });
