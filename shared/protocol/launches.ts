import { NUMBER, SIGNED, type RangeCoder } from '../netcode/codec/range-coder.ts';
import { within } from '../netcode/replication/column-formats.ts';
import type { EventCodec, KnownMotion } from '../netcode/replication/events.ts';
import { FINE } from '../netcode/replication/position-delta.ts';
import { squareAt, type Viewer } from '../netcode/replication/viewer.ts';
import { weaponOf } from '../rules/building-stats.ts';
import type { Ruleset } from '../rules/ruleset.ts';
import { length, MAP_METRES, STEPS_PER_METRE, TEAM_COUNT, toSteps } from '../rules/scale.ts';
import { buildingTarget, isUnit, NO_TARGET, slotOf, unitTarget } from '../rules/targets.ts';
import { playTick, type Snapshot } from '../state/snapshot.ts';
import { projectileSlots } from '../terrain/flight.ts';
import { AIM_STEPS, aimLift, flightTicks, ORIGIN_STEPS, throwLift, type Launch } from '../terrain/launch.ts';

const [IS_USUAL, IS_ON_TARGET, COUNT] = [0, 1, 2];
const GAP = COUNT + NUMBER;
const TICKS_AGO = GAP + NUMBER;
/**
 * The next two groups have three sets of contexts each: for a still body, a moving one, and one that is not in the
 * snapshot.
 */
const ORIGIN = TICKS_AGO + NUMBER;
const AIM = ORIGIN + 3 * SIGNED;
const CONTEXTS = AIM + 3 * SIGNED;

const [KIND_BITS, LIFT_BITS] = [5, 6];
/** An aim point farther than this from its prediction is taken to be for an earlier target. */
const ON_TARGET_STEPS = 12 * AIM_STEPS;

const EMPTY_LAUNCH: Launch = {
  kind: 0,
  team: 0,
  tick: 0,
  thrower: 0,
  x: 0,
  z: 0,
  lift: 0,
  aimX: 0,
  aimZ: 0,
  aimLift: 0,
};

/**
 * A unit or building as a snapshot has it, in metres and metres a tick. `kind` is the kind of projectile that it
 * throws.
 */
type Body = Record<'x' | 'z' | 'vx' | 'vz' | 'walks' | 'kind' | 'heightMetres' | 'team' | 'target', number>;

function bodyOf(
  rules: Ruleset,
  { tick, units, buildings }: Snapshot,
  motion: KnownMotion,
  target: number,
): Body | null {
  const slot = slotOf(target);
  const list = isUnit(target) ? units : buildings;
  if (target === NO_TARGET || list.alive[slot] !== 1) return null;
  const { heightMetres } = (isUnit(target) ? rules.units : rules.buildings)[list.kind[slot]];
  const weapon = isUnit(target)
    ? rules.units[units.kind[slot]].weapon
    : weaponOf(rules, buildings.kind[slot], buildings.level[slot]);
  const scale = isUnit(target) ? STEPS_PER_METRE : 1;
  const vx = isUnit(target) ? motion.vx[slot] / FINE / scale : 0;
  const vz = isUnit(target) ? motion.vz[slot] / FINE / scale : 0;
  const kind = weapon?.type === 'throw' ? weapon.projectile : 0;
  const age = isUnit(target) ? tick - (motion.movedTick?.[slot] ?? tick) : 0;
  const [x, z] = [list.x[slot] / scale + vx * age, list.z[slot] / scale + vz * age];
  const walks = vx !== 0 || vz !== 0 ? 1 : 0;
  return { x, z, vx, vz, walks, kind, heightMetres, team: list.team[slot], target: list.target[slot] };
}

function codeNear(coder: RangeCoder, context: number, value: number, metres: number, steps: number): number {
  const guess = Math.round(metres * steps);
  return within(guess + coder.signed(context, value - guess), MAP_METRES * steps);
}

/** Codes a launch as its difference from a prediction, made from the snapshot's positions and targets. */
function codeLaunch(
  rules: Ruleset,
  coder: RangeCoder,
  snapshot: Snapshot,
  motion: KnownMotion,
  thrower: number,
  given: Launch,
): Launch {
  const ticksAgo = coder.number(TICKS_AGO, playTick(snapshot) - given.tick);
  const from = bodyOf(rules, snapshot, motion, thrower);
  let { kind, team } = from ?? EMPTY_LAUNCH;
  let lift = throwLift(rules, kind, from?.heightMetres ?? 0, !isUnit(thrower));
  if (!coder.flag(IS_USUAL, given.kind === kind && given.team === team && given.lift === lift)) {
    kind = within(coder.raw(KIND_BITS, given.kind), rules.projectiles.length - 1);
    team = within(coder.raw(2, given.team), TEAM_COUNT - 1);
    lift = coder.raw(LIFT_BITS, given.lift);
  }
  const origin = ORIGIN + (from ? from.walks : 2) * SIGNED;
  const x = codeNear(coder, origin, given.x, from ? from.x - from.vx * ticksAgo : 0, ORIGIN_STEPS);
  const z = codeNear(coder, origin, given.z, from ? from.z - from.vz * ticksAgo : 0, ORIGIN_STEPS);

  const to = from && bodyOf(rules, snapshot, motion, from.target);
  const ahead = to
    ? flightTicks(rules, kind, length(to.x - x / ORIGIN_STEPS, to.z - z / ORIGIN_STEPS)) - ticksAgo
    : 0;
  const [leadX, leadZ] = to ? [to.x + to.vx * ahead, to.z + to.vz * ahead] : [0, 0];
  const isNear =
    Math.abs(given.aimX - leadX * AIM_STEPS) + Math.abs(given.aimZ - leadZ * AIM_STEPS) < ON_TARGET_STEPS;
  const isOnTarget =
    to !== null && coder.flag(IS_ON_TARGET, isNear && given.aimLift === aimLift(to.heightMetres));
  const aim = AIM + (isOnTarget ? to.walks : 2) * SIGNED;
  return {
    kind,
    team,
    tick: playTick(snapshot) - ticksAgo,
    thrower,
    x,
    z,
    lift,
    aimX: codeNear(coder, aim, given.aimX, isOnTarget ? leadX : x / ORIGIN_STEPS, AIM_STEPS),
    aimZ: codeNear(coder, aim, given.aimZ, isOnTarget ? leadZ : z / ORIGIN_STEPS, AIM_STEPS),
    aimLift: isOnTarget ? aimLift(to.heightMetres) : coder.raw(LIFT_BITS, given.aimLift),
  };
}

/** Launches are sorted by thrower, units before towers. */
function codeLaunches(
  rules: Ruleset,
  coder: RangeCoder,
  snapshot: Snapshot,
  motion: KnownMotion,
  given: readonly Launch[],
): Launch[] {
  const slots = snapshot.units.alive.length;
  const placeOf = ({ thrower }: Launch): number => slotOf(thrower) + (isUnit(thrower) ? 0 : slots);
  const sorted = [...given].sort((a, b) => placeOf(a) - placeOf(b));

  const count = within(coder.number(COUNT, sorted.length), projectileSlots(slots));
  const launches: Launch[] = [];
  for (let index = 0, place = 0; index < count; index++) {
    const launch = coder.isWriter ? sorted[index] : EMPTY_LAUNCH;
    place = within(
      place + coder.number(GAP, placeOf(launch) - place),
      slots + snapshot.buildings.alive.length - 1,
    );
    launches.push(
      codeLaunch(
        rules,
        coder,
        snapshot,
        motion,
        place < slots ? unitTarget(place) : buildingTarget(place - slots),
        launch,
      ),
    );
  }
  return launches;
}

/** Whether the start, the middle or the end of a flight is on screen. */
function isSeen({ x, z, aimX, aimZ }: Launch, viewer: Viewer): boolean {
  const along = (from: number, to: number, share: number): number =>
    toSteps((from / ORIGIN_STEPS) * (1 - share) + (to / AIM_STEPS) * share);
  return [0, 0.5, 1].some(
    (share) => viewer.isSeen[squareAt(along(x, aimX, share), along(z, aimZ, share))] === 1,
  );
}

/** Launches are the game's events: a replica simulates each only for display, and losing one changes no state. */
export const launchCodec = (rules: Ruleset): EventCodec<Snapshot, Launch> => ({
  contexts: CONTEXTS,
  code: (coder, snapshot, motion, launches) => codeLaunches(rules, coder, snapshot, motion, launches),
  isSeen,
});
