import { saveCheckpoint } from '../../shared/master/checkpoint.ts';
import { DEFAULT_SETTINGS, defaultRate } from '../../shared/modes/registry.ts';
import { createWorld } from '../../shared/modes/simulations.ts';
import { addFollower } from '../../shared/modes/skirmish/bands.ts';
import { BAND_SLOTS, chieftainSlot, FIRST_MONSTER_SLOT } from '../../shared/modes/skirmish/rules.ts';
import type { SkirmishWorld } from '../../shared/modes/skirmish/world.ts';
import { seededRandom } from '../../shared/netcode/random.ts';
import type { Command } from '../../shared/protocol/commands.ts';
import { MAP_MIDDLE, MAX_SEATS, ticks } from '../../shared/rules/scale.ts';
import type { MatchSettings } from '../../shared/rules/settings.ts';
import { step } from '../../shared/sim/step.ts';
import { inSteps } from '../../shared/terrain/mesh.ts';

export const SETTINGS: MatchSettings = {
  ...DEFAULT_SETTINGS,
  mode: 'skirmish',
  rate: defaultRate('skirmish'),
};
/** Six full bands. */
export const MELEE_UNITS = MAX_SEATS * BAND_SLOTS;
const MARCH_TICKS = ticks(25);
/** Enough that no band loses units during the benchmark. */
const HEALTH = 8000;

/** An order for a whole band, to somewhere in the middle of the map. */
export function click(seat: number, random: () => number): Command {
  const units = Array.from({ length: BAND_SLOTS }, (_, place) => chieftainSlot(seat) + place);
  const [x, z] = [0, 1].map(() => MAP_MIDDLE + (random() - 0.5) * 40);
  return { type: 'move', units, queue: false, ...inSteps({ x, z }) };
}

/** A checkpoint of the busiest Skirmish: six full bands that have just met in the middle. */
export function meleeCheckpoint(): Uint8Array {
  const world = createWorld(SETTINGS) as SkirmishWorld;
  const random = seededRandom(1);
  const { units, match } = world;
  const seats = [...Array(MAX_SEATS).keys()];
  for (const seat of seats) {
    const [x, z] = [units.x[chieftainSlot(seat)], units.z[chieftainSlot(seat)]];
    for (let place = 1; place < BAND_SLOTS; place++) addFollower(world, seat, 'scotsman', { x, z });
  }
  while (match.tick < MARCH_TICKS) {
    const clickers = match.tick % ticks(1) === 0 ? seats : [];
    step(
      world,
      clickers.map((seat) => ({ seat, seenTick: match.tick, command: click(seat, random) })),
    );
    for (let slot = 0; slot < FIRST_MONSTER_SLOT; slot++) units.health[slot] = HEALTH;
  }
  return saveCheckpoint(world);
}
