// Only the drivers here import the source, so that the tests beside them never change when the source does.
import { COMPETENT } from '../shared/bots/bot.ts';
import { DEFAULT_SETTINGS } from '../shared/modes/registry.ts';
import { createWorld } from '../shared/modes/simulations.ts';
import { Outcome } from '../shared/rules/match.ts';
import { HeadlessMatch } from '../shared/testing/headless-match.ts';

/** A checksum of every value in a World. It does not depend on what the columns are called, or on their order. */
export function worldChecksum(world) {
  const columns = [
    ...Object.values(world.match).map((value) => [value]),
    ...Object.keys(world.declaration.tables).flatMap((name) => Object.values(world[name])),
  ];
  let sum = 0;
  for (const cells of columns) {
    let hash = 0;
    for (let row = 0; row < cells.length; row++) {
      if (cells[row] === 0) continue;
      for (const letter of `${row}=${cells[row]};`) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
    }
    sum = (sum + hash) >>> 0;
  }
  return sum;
}

/** Plays a match with bots in every seat that can have one, to its end or to `mostTicks`. */
export function playBotMatch(settings, mostTicks) {
  const world = createWorld({ ...DEFAULT_SETTINGS, ...settings });
  const match = new HeadlessMatch(world);
  for (const seat of [0, 1]) match.master.attachBot(seat, COMPETENT);
  while (world.match.outcome === Outcome.open && world.match.tick < mostTicks) match.tick();
  const { tick, outcome, winner, kills } = world.match;
  return { tick, outcome, winner, kills, checksum: worldChecksum(world) };
}
