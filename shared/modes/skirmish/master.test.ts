import { expect, test } from 'vitest';
import { hashWorld, resumeWorld } from '../../master/checkpoint.ts';
import { remote } from '../../master/receiver-profile.ts';
import { AbilityKind } from '../../rules/abilities.ts';
import { Outcome, PAUSES_EACH } from '../../rules/match.ts';
import { FIRST_SPECTATOR, ticks } from '../../rules/scale.ts';
import { removeUnit } from '../../sim/lifecycle.ts';
import { stateOf } from '../../state/world-state.ts';
import { inSteps } from '../../terrain/mesh.ts';
import { HeadlessMatch } from '../../testing/headless-match.ts';
import { Scenario } from '../../testing/scenario.ts';
import { setupOf, DEFAULT_SETTINGS } from '../registry.ts';
import { createWorld } from '../simulations.ts';
import { chieftainSlot, monsterSlot } from './rules.ts';
import { standingOf } from './state.ts';

const SETTINGS = { ...DEFAULT_SETTINGS, mode: 'skirmish', rate: 30 };
const move = (units, x, z) => ({ type: 'move', units, ...inSteps({ x, z }) });
const ability = (name, x = 0, z = 0) => ({
  type: 'ability',
  ability: AbilityKind[name],
  ...inSteps({ x, z }),
  target: 0,
});

function setUp(seats, size = 2) {
  const world = createWorld({ ...SETTINGS, size });
  const match = new HeadlessMatch(world);
  const noticesBySeat = Object.fromEntries(seats.map((seat) => [seat, []]));
  const players = Object.fromEntries(
    seats.map((seat) => [
      seat,
      match.join(seat, { delayMs: 30 }, { onNotice: (it) => noticesBySeat[seat].push(it) }),
    ]),
  );
  match.run(15);
  /** The seats that have received a notice since the last call. */
  const notifiedSeats = () => {
    match.run(15);
    return seats.filter((seat) => noticesBySeat[seat].splice(0).length > 0);
  };
  return { world, match, players, noticesBySeat, notifiedSeats };
}

test('forged commands are refused, only their senders are told, and the World is as if they had never come', () => {
  const [honest, forged] = [0, 1].map(() => setUp([0, 1, 2, 3, FIRST_SPECTATOR]));
  for (const { players, match } of [honest, forged]) {
    players[0].replica.command(ability('warCry'));
    match.run(10);
  }
  const { players, noticesBySeat } = forged;
  for (const command of [
    move([chieftainSlot(1)], 100, 140),
    move([0, chieftainSlot(2)], 100, 140),
    move([monsterSlot(0)], 100, 140),
    move([0, 4000], 100, 140),
    ability('warCry'),
    ability('haggis', 256, 256),
  ])
    players[0].replica.command(command);
  for (const command of [move([0], 100, 140), { type: 'pause', paused: true }])
    players[FIRST_SPECTATOR].replica.command(command);
  players[FIRST_SPECTATOR].replica.ping({ x: 9, z: 9 });
  for (const { match } of [honest, forged]) match.run(30);
  expect(Object.values(noticesBySeat).map((notices) => notices.map(({ reason }) => reason))).toEqual([
    [...Array(4).fill('notYours'), 'notReady', 'offTheMap'],
    [],
    [],
    [],
    Array(3).fill('onlyWatching'),
  ]);
  expect(stateOf(forged.world)).toStrictEqual(stateOf(honest.world));
});

test("a flood of commands is cut off, and delays nobody else's orders or snapshots", () => {
  const { world, match, players, noticesBySeat } = setUp([0, 1], 1);
  const { replica } = players[1];
  const { snapshots } = replica.counts;
  for (let each = 0; each < 1000; each++) players[0].replica.command(move([0], 40 + (each % 30), 156));
  match.run(30);
  replica.command(ability('warCry'));
  match.run(3);
  expect([world.bands.cryUntilTick[1] > 0, replica.counts.snapshots - snapshots, noticesBySeat[1]]).toEqual([
    true,
    33,
    [],
  ]);
  match.run(60);
  expect([noticesBySeat[0][0], noticesBySeat[0].length < 40]).toEqual([
    { type: 'commandError', reason: 'tooFast' },
    true,
  ]);
});

test("a player's pauses are limited, and the count survives host migration", () => {
  const { world, match, players, noticesBySeat } = setUp([0, 1], 1);
  const pause = (seat, paused) => {
    players[seat].replica.command({ type: 'pause', paused });
    match.run(5);
    return world.match.paused;
  };
  for (let left = PAUSES_EACH; left > 0; left--)
    expect([pause(0, true), pause(0, true), pause(1, false)]).toEqual([1, 1, 0]);
  expect([pause(0, true), noticesBySeat[0]]).toEqual([0, [{ type: 'commandError', reason: 'noPauses' }]]);
  expect(resumeWorld(world, match.master.migrationState()).bySeat.pauses[0]).toBe(PAUSES_EACH);
  expect([pause(1, true), pause(0, false)]).toEqual([1, 0]);
  match.master.detach(1);
  expect(pause(0, true)).toBe(1);
});

test('a player whose orders keep being refused can still chat and ping', () => {
  const { match, players, noticesBySeat } = setUp([0, 2]);
  for (let each = 0; each < 60; each++) players[0].replica.command(move([chieftainSlot(1)], 100, 140));
  match.run(40);
  players[0].replica.chat('Help', false);
  players[0].replica.ping({ x: 128, z: 128 });
  match.run(5);
  expect(noticesBySeat[2].map(({ type }) => type)).toEqual(['chat', 'ping']);
});

test("chat and pings keep to a side, and spectators' chat to spectators until the end", () => {
  const { world, players, noticesBySeat, match, notifiedSeats } = setUp([0, 1, 2, 3, 8, 15]);
  players[1].replica.chat('To the ring', false);
  expect(notifiedSeats()).toEqual([1, 3]);
  players[2].replica.ping({ x: 128, z: 128 });
  expect(notifiedSeats()).toEqual([0, 2]);
  players[0].replica.chat('Good luck');
  expect(notifiedSeats()).toEqual([0, 1, 2, 3, 8, 15]);
  players[15].replica.chat('They are at the giant');
  expect(notifiedSeats()).toEqual([8, 15]);
  world.match.outcome = Outcome.tie;
  players[15].replica.chat('Well played');
  match.run(15);
  expect(noticesBySeat[1]).toEqual([{ type: 'chat', seat: 15, toAll: true, text: 'Well played' }]);
});

test("a late spectator sees the match without entering it, and is not a successor; nor is a dedicated master's player", () => {
  const { world, match, players } = setUp([0]);
  match.run(ticks(25));
  const late = [match.join(FIRST_SPECTATOR), match.join(1, {}, {}, remote(SETTINGS, { isSuccessor: false }))];
  match.run(30);
  for (const { replica } of late) {
    expect([replica.receiver.newest.tick, replica.successor.state, replica.bytes.commandsIn]).toEqual([
      world.match.tick,
      null,
      0,
    ]);
    expect([...replica.receiver.newest.units.health]).toEqual([...world.units.health]);
  }
  expect([world.match.seatedMask, players[0].replica.successor.state.log.length > 0]).toEqual([0b11, true]);
});

test('a bot stands in for a silent player, and returns control as soon as their packets arrive', () => {
  const { world, match, players } = setUp([0, 1], 1);
  const { units } = world;
  const isBot = () => standingOf(players[1].replica.receiver.newest, 0).isBot;
  players[0].replica.command({ type: 'hold', units: [1, 2, 3, 4, 5, 6] });
  match.run(ticks(3));
  expect([isBot(), units.x[0]]).toEqual([false, 36]);
  players[0].link.conditions.loss = 1;
  match.run(ticks(8));
  expect([isBot(), world.match.paused, units.x[0] > 42, units.x[1] > 42]).toEqual([true, 0, true, true]);

  players[0].link.conditions.loss = 0;
  players[0].replica.command({ type: 'hold', units: [0] });
  match.run(6);
  expect(isBot()).toBe(false);
  match.run(ticks(15));
  const after = players[1].replica.successor.state.log
    .filter(({ input }) => input.seat === 0)
    .map(({ input }) => input.command.type);
  expect(after.slice(after.lastIndexOf('arrive'))).toEqual(['arrive', 'hold']);
});

test("a player who comes back is not sent their stand-in's command errors", () => {
  const { world, match, players, noticesBySeat } = setUp([0, 1], 1);
  players[0].link.conditions.loss = 1;
  while (world.match.awayMask === 0 || world.match.tick % ticks(0.5) > 0) match.tick();
  // The bot has just queued a command, and its Chieftain dies before the command is executed.
  removeUnit(world, chieftainSlot(0));
  match.run(5);
  players[0].link.conditions.loss = 0;
  match.run(ticks(2));
  expect([world.match.awayMask, noticesBySeat[0]]).toEqual([0, []]);
});

test("each of six successors on a lossy link can resume the same match, including the stand-ins' commands", () => {
  const world = createWorld(SETTINGS);
  const match = new HeadlessMatch(world);
  const players = [0, 1, 2, 3, 4, 5].map((seat) => match.join(seat, { delayMs: 20 * seat, loss: 0.05 }));
  match.run(30);
  for (const { link } of players.slice(2)) link.conditions.loss = 1;
  match.run(ticks(30));
  for (const { link } of players) link.conditions.loss = 0.05;
  match.run(ticks(5));
  players.forEach(({ replica }) => replica.command(ability('warCry')));
  const hashes = new Map();
  match.run(30, () => hashes.set(world.match.tick, hashWorld(world)));
  expect(Math.max(...world.bands.cleared)).toBeGreaterThan(0);
  for (const { replica } of players) {
    const { state } = replica.successor;
    expect(hashWorld(resumeWorld(setupOf(SETTINGS), state))).toBe(hashes.get(state.tick));
  }
});

test('Connections that are silent, send-only or thin delay nobody, and the master buffers little for them', () => {
  const { world } = Scenario.duel(3);
  const match = new HeadlessMatch(world);
  const { replica } = match.join(0, { delayMs: 30 }, {}, remote(SETTINGS));
  // Seat 1 never receives its full snapshot. Seat 2 sends packets but receives none.
  match.join(1, { loss: 1 });
  const sendOnly = match.join(2);
  sendOnly.link.receive = null;
  match.join(3, { bytesPerSecond: 1500 });
  match.run(30);
  const { snapshots } = replica.counts;
  for (let second = 0; second < 100; second++) {
    replica.chat('Hello?');
    match.run(30);
  }
  expect(replica.counts.snapshots - snapshots).toBe(3000);
  expect(match.master.log.since(0).filter(({ tick }) => tick < world.match.tick - ticks(60))).toEqual([]);
  expect(sendOnly.masterConnection.senders.urgent.queue.length).toBe(64);
});
