import type { SourceSnapshot } from '../netcode/replication/position-delta.ts';
import { Outcome, Stage } from '../rules/match.ts';
import { percent, toSteps } from '../rules/scale.ts';
import { isBuilding, slotOf } from '../rules/targets.ts';
import { Activity, UNITS } from '../rules/units.ts';
import { COOP } from '../rules/waves.ts';
import { BAND_FIELDS, emptySnapshot, MATCH_FIELDS, type Snapshot } from '../state/snapshot.ts';
import { percentBuilt } from './lifecycle.ts';
import { resolve } from './references.ts';
import { Order, type World } from './world.ts';

/** An empty slot of the World is zero in these already. */
const AS_THEY_ARE = ['alive', 'kind', 'seat', 'team', 'health'] as const;

function captureUnits(world: World, out: Snapshot['units']): void {
  const { units } = world;
  for (const name of AS_THEY_ARE) out[name].set(units[name]);
  for (let slot = 0; slot < units.alive.length; slot++) {
    if (!units.alive[slot]) continue;
    out.generation[slot] = units.generation[slot];
    out.x[slot] = toSteps(units.x[slot]);
    out.z[slot] = toSteps(units.z[slot]);
    out.target[slot] = resolve(world, units.target[slot]);
    out.activity[slot] =
      units.activity[slot] || (units.order[slot] === Order.idle ? Activity.none : Activity.ordered);
  }
}

function captureBuildings(world: World, out: Snapshot['buildings']): void {
  const { buildings, recruits, match } = world;
  for (const name of [...AS_THEY_ARE, 'x', 'z', 'level', 'rallyX', 'rallyZ'] as const)
    out[name].set(buildings[name]);
  for (let slot = 0; slot < buildings.alive.length; slot++) {
    if (!buildings.alive[slot]) continue;
    out.generation[slot] = buildings.generation[slot];
    out.target[slot] = resolve(world, buildings.target[slot]);
    out.crew[slot] = resolve(world, buildings.crew[slot]);
    out.percentBuilt[slot] = percentBuilt(world, slot);
  }
  for (let row = 0; row < match.recruits; row++) {
    const bothy = resolve(world, recruits.bothy[row]);
    if (!isBuilding(bothy) || out.recruits[slotOf(bothy)]++ > 0) continue;
    out.percentTrained[slotOf(bothy)] = percent(
      recruits.trainedTicks[row],
      UNITS[recruits.kind[row]].trainTicks,
    );
  }
}

function captureSkirmish({ bands, camps }: World, out: number[]): void {
  let at = 0;
  for (const column of [...BAND_FIELDS.map((name) => bands[name]), camps.returnTick])
    for (let row = 0; row < column.length; row++) out[at++] = column[row];
}

/** The part of the World that replicas see, rounded as the wire has it. */
export function capture(world: World): SourceSnapshot {
  const { match, settings } = world;
  const snapshot = emptySnapshot(settings, match.tick);
  for (const name of MATCH_FIELDS) {
    snapshot.match[name] =
      name === 'haggis' ? Math.floor(match.factoryTicks / COOP.ticksPerHaggis) : match[name];
  }
  const isOver = match.outcome !== Outcome.open;
  snapshot.holds = [...world.holds.ticks];
  if (isOver || match.stage === Stage.interval) snapshot.tallies = [...world.tallies.count];
  if (snapshot.skirmish.length > 0) captureSkirmish(world, snapshot.skirmish);
  captureUnits(world, snapshot.units);
  captureBuildings(world, snapshot.buildings);
  const resting = world.units.resting.slice();
  return { ...snapshot, resting: match.paused || isOver ? resting.fill(1) : resting };
}
