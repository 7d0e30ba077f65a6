import { clamp } from '../netcode/clamp.ts';
import { tableIn, type Column } from '../netcode/codec/columns.ts';
import { copyState, type SourceSnapshot } from '../netcode/replication/snapshot.ts';
import { Outcome, Stage } from '../rules/match.ts';
import { percent, toSteps } from '../rules/scale.ts';
import { isBuilding, NO_TARGET, slotOf } from '../rules/targets.ts';
import { Activity } from '../rules/units.ts';
import { TARGET } from '../state/formats.ts';
import { Order } from '../state/orders.ts';
import type { Snapshot } from '../state/snapshot.ts';
import { percentBuilt } from './lifecycle.ts';
import { resolve } from './references.ts';
import type { World } from './world.ts';

/** A stored reference has its target's generation too. A snapshot has the plain target, or none if that is gone. */
function resolveTargets(world: World, name: 'units' | 'buildings', out: Record<string, Uint16Array>): void {
  for (const [column, declared] of Object.entries<Column>(world.declaration.tables[name].columns)) {
    if (!('format' in declared) || declared.format !== TARGET) continue;
    const [from, to] = [tableIn(world, name)[column], out[column]];
    for (let slot = 0; slot < to.length; slot++)
      if (from[slot] !== NO_TARGET) to[slot] = resolve(world, from[slot]);
  }
}

function captureUnits({ units }: World, out: Snapshot['units']): void {
  for (let slot = 0; slot < units.alive.length; slot++) {
    if (!units.alive[slot]) continue;
    out.x[slot] = toSteps(units.x[slot]);
    out.z[slot] = toSteps(units.z[slot]);
    if (units.activity[slot] !== Activity.none) continue;
    if (units.traitTicks[slot] > 0) out.activity[slot] = Activity.exposed;
    else if (units.stuckTicks[slot] > 0) out.activity[slot] = Activity.stuck;
    else if (units.burnTicks[slot] > 0) out.activity[slot] = Activity.burning;
    else if (units.chillTicks[slot] > 0) out.activity[slot] = Activity.chilled;
    else if (units.order[slot] !== Order.idle) out.activity[slot] = Activity.ordered;
  }
}

function captureBuildings(world: World, out: Snapshot['buildings']): void {
  const { buildings, recruits, match, rules } = world;
  for (let slot = 0; slot < buildings.alive.length; slot++)
    if (buildings.alive[slot]) out.percentBuilt[slot] = percentBuilt(world, slot);
  for (let row = 0; row < match.recruits; row++) {
    const bothy = resolve(world, recruits.bothy[row]);
    if (!isBuilding(bothy) || out.recruits[slotOf(bothy)]++ > 0) continue;
    out.percentTrained[slotOf(bothy)] = percent(
      recruits.trainedTicks[row],
      rules.units[recruits.kind[row]].trainTicks,
    );
  }
}

/** A forged save can take a sum past its bound, and the codec would refuse to send it. */
function keepInBounds({ names, columns }: World['schema']['match'], match: Record<string, number>): void {
  for (const name of names) match[name] = clamp(match[name], columns[name].min, columns[name].max);
}

/** The snapshot of a World. Replicated columns are copied by their declaration; only what is derived is named here. */
export function capture(world: World): SourceSnapshot<Snapshot> {
  const { match } = world;
  const snapshot = copyState<Snapshot>(world.schema, world, match.tick);
  for (const name of ['units', 'buildings'] as const) resolveTargets(world, name, snapshot[name]);
  captureUnits(world, snapshot.units);
  captureBuildings(world, snapshot.buildings);
  for (const seat of world.recruits.seat.subarray(0, match.recruits)) snapshot.bySeat.recruits[seat]++;
  world.simulation.capture?.(world, snapshot.match);
  keepInBounds(world.schema.match, snapshot.match);
  const isOver = match.outcome !== Outcome.open;
  if (!isOver && match.stage !== Stage.interval) snapshot.tallies.count.fill(0);
  if (match.paused || isOver) snapshot.resting.fill(1);
  else snapshot.resting.set(world.units.resting);
  return snapshot;
}
