import { NO_SEAT } from '../../netcode/seats.ts';
import { decideByLead, sideOf, tallyIndex } from '../../rules/match.ts';
import { length, Team } from '../../rules/scale.ts';
import { stepAbilities, useAbility } from '../../sim/abilities.ts';
import { heal } from '../../sim/lifecycle.ts';
import { navigationOf, now, type ModeSimulation } from '../../sim/world.ts';
import { spawnBand, addFollower, stepBand } from './bands.ts';
import { stepCamp } from './camps.ts';
import { BAND_SLOTS, chieftainSlot, MONSTER_SLOTS, monsterSlot, skirmishRules } from './rules.ts';
import { ringHolder } from './state.ts';
import type { SkirmishWorld } from './world.ts';

const seatsOf = ({ seats }: SkirmishWorld): number[] => [...Array(seats).keys()];

/** How far side 0 is ahead of side 1 in something that is counted by seat. */
const leadIn = (world: SkirmishWorld, count: (seat: number) => number): number =>
  seatsOf(world).reduce((lead, seat) => lead + (sideOf(seat) === 0 ? count(seat) : -count(seat)), 0);

type Score = (seat: number, points: number) => void;

/** Valid for one tick. The underdog bonus uses the lead at the start of scoring, so that seat order has no effect. */
function createScorer(world: SkirmishWorld): Score {
  const lead = leadIn(world, (each) => world.bands.points[each]);
  return (seat, points) => {
    const behind = sideOf(seat) === 0 ? -lead : lead;
    world.bands.points[seat] += behind >= skirmishRules(world.rules).underdogPoints ? 2 * points : points;
  };
}

/** The other side scores even if a monster killed him, so that dying to one cannot deny them the points. */
function onChieftainKilled(world: SkirmishWorld, seat: number, bySeat: number, score: Score): void {
  const { bands, rules } = world;
  const { returnTicks, chieftainKillPoints } = skirmishRules(rules);
  bands.returnTick[seat] = now(world) + returnTicks;
  bands.cryUntilTick[seat] = 0;
  bands.fell[seat]++;
  if (bySeat !== NO_SEAT) bands.felled[bySeat]++;
  score(bySeat === NO_SEAT ? seat ^ 1 : bySeat, chieftainKillPoints);
}

function onCampCleared(world: SkirmishWorld, index: number, seat: number, score: Score): void {
  const { bands, camps, units, rules } = world;
  const { camps: campRules, maxFollowers, campHealShare } = skirmishRules(rules);
  const camp = navigationOf(world).terrain.camps[index];
  const { followers, points, returnTicks } = campRules[camp.kind];
  camps.returnTick[index] = now(world) + returnTicks;
  if (seat === NO_SEAT) return;
  bands.cleared[seat]++;
  bands.strength[seat] = Math.min(maxFollowers, bands.strength[seat] + followers.length);
  score(seat, points);
  for (let slot = chieftainSlot(seat); slot < chieftainSlot(seat) + BAND_SLOTS; slot++)
    if (units.alive[slot]) heal(world, slot, campHealShare);
  for (const name of followers) addFollower(world, seat, name, camp);
}

/** A side that runs from every fight leaves the ring, and its points, to the other. */
function holdRing(world: SkirmishWorld, score: Score): void {
  const { units, bands, camps, rules } = world;
  const { terrain } = navigationOf(world);
  const index = terrain.camps.findIndex(({ kind }) => kind === 'nuckelavee');
  if (index < 0 || camps.returnTick[index] === 0) return;
  const { x, z } = terrain.camps[index];
  const seat = ringHolder(world, rules, (slot) => length(units.x[slot] - x, units.z[slot] - z));
  if (seat < 0 || ++bands.heldTicks[seat] < skirmishRules(rules).hold.ticks) return;
  bands.heldTicks[seat] = 0;
  score(seat, 1);
}

/** The winner has more points. Ties are broken by camps cleared, and then by units killed. */
function decideOutcome(world: SkirmishWorld): void {
  const { match, bands, tallies } = world;
  const lead =
    leadIn(world, (seat) => bands.points[seat]) ||
    leadIn(world, (seat) => bands.cleared[seat]) ||
    leadIn(world, (seat) => tallies.count[tallyIndex(seat, 'felled')]);
  decideByLead(match, lead);
}

export const skirmishSimulation: ModeSimulation<SkirmishWorld> = {
  firstEdition: () => ({ mode: { hold: { metres: 0 }, limp: { speedShare: 1 } } }),

  begin(world) {
    for (const seat of seatsOf(world)) spawnBand(world, seat);
    navigationOf(world).terrain.camps.forEach(({ kind }, index) => {
      world.camps.returnTick[index] = Math.max(1, skirmishRules(world.rules).camps[kind].firstTick);
    });
  },

  teamOfUnit: (seat) => (seat === NO_SEAT ? Team.wild : sideOf(seat)),

  step(world, launches) {
    const { returnTick } = world.bands;
    const navigation = navigationOf(world);
    const seats = seatsOf(world);
    navigation.killedBy.fill(NO_SEAT);
    for (const seat of seats) {
      if (returnTick[seat] > 0 && now(world) >= returnTick[seat]) spawnBand(world, seat);
      stepBand(world, navigation, seat);
    }
    stepAbilities(world, navigation, seats, launches);
    for (let camp = 0; camp < navigation.terrain.camps.length; camp++) stepCamp(world, navigation, camp);
  },

  afterCombat(world) {
    const { units, bands, camps, rules } = world;
    const { killedBy, terrain } = navigationOf(world);
    const score = createScorer(world);
    for (const seat of seatsOf(world)) {
      const slot = chieftainSlot(seat);
      if (!units.alive[slot] && bands.returnTick[seat] === 0)
        onChieftainKilled(world, seat, killedBy[slot], score);
    }
    for (let camp = 0; camp < terrain.camps.length; camp++) {
      let [left, bySeat] = [0, NO_SEAT];
      for (let slot = monsterSlot(camp); slot < monsterSlot(camp) + MONSTER_SLOTS; slot++) {
        left += units.alive[slot];
        if (bySeat === NO_SEAT) bySeat = killedBy[slot];
      }
      if (left === 0 && camps.returnTick[camp] === 0) onCampCleared(world, camp, bySeat, score);
    }
    holdRing(world, score);
    if (now(world) >= skirmishRules(rules).endTick) decideOutcome(world);
  },

  command: (world, seat, command, seenTick) =>
    command.type === 'ability' ? useAbility(world, seat, seenTick, command) : 'notHere',
};
