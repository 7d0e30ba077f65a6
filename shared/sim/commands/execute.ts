import type { Input } from '../../protocol/commands.ts';
import type { CommandError } from '../../rules/command-errors.ts';
import { hasSeat, Outcome, PAUSES_EACH, presentMask, Stage } from '../../rules/match.ts';
import { refund } from '../economy/recruits.ts';
import type { ModeCommand, World } from '../world.ts';
import { commandBuilding, commandBuildings } from './buildings.ts';
import { commandUnits } from './units.ts';

function pause(world: World, seat: number, paused: boolean): CommandError | null {
  const { match, mode, bySeat, simulation } = world;
  const error = simulation.pause?.(world, seat, paused);
  if (error) return error;
  const hasOthers = (presentMask(match) & ~(1 << seat)) !== 0;
  if (paused && !match.paused && hasOthers && (mode.limitsPauses || match.limitsPauses)) {
    if (bySeat.pauses[seat] >= PAUSES_EACH) return 'noPauses';
    bySeat.pauses[seat]++;
  }
  match.paused = Number(paused);
  match.pausedBy = seat;
  return null;
}

/** Executes one input, or returns why it is refused. A refused input leaves the World exactly as it was. */
export function execute(world: World, input: Input): CommandError | null {
  const { match, simulation } = world;
  const { seat, seenTick, command } = input;

  if (command.type === 'arrive') {
    const first = !hasSeat(match.seatedMask, seat);
    match.seatedMask |= 1 << seat;
    match.awayMask &= ~(1 << seat);
    if (first) simulation.seat?.(world, seat);
    return null;
  }
  if (command.type === 'depart') {
    match.awayMask |= match.seatedMask & (1 << seat);
    return null;
  }
  if (command.type === 'setPolicy') {
    match.guardedMask = command.guardedMask;
    match.limitsPauses = Number(command.limitsPauses);
    return null;
  }
  const isIn = (types?: readonly string[]): boolean => !!types?.includes(command.type);
  const isOver = match.outcome !== Outcome.open;
  if (isIn(simulation.takenAfterResult) || (!isOver && isIn(simulation.takenInPause)))
    return simulation.command(world, seat, command as ModeCommand, seenTick);
  if (isOver) return 'over';
  if (command.type === 'pause') return pause(world, seat, command.paused);
  if (match.paused) return 'paused';
  if (match.stage === Stage.interval) return 'betweenTurns';

  if ('units' in command) return commandUnits(world, input, command);
  if ('building' in command) return commandBuilding(world, input, command);
  if ('buildings' in command) return commandBuildings(world, input, command);
  if (command.type !== 'dismiss') return simulation.command(world, seat, command, seenTick);
  const row = world.recruits.seat.subarray(0, match.recruits).lastIndexOf(seat);
  if (row < 0) return 'noRecruit';
  refund(world, row);
  return null;
}
