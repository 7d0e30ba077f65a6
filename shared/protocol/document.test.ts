import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { setupOf, DEFAULT_SETTINGS } from '../modes/registry.ts';
import { encode } from '../netcode/codec/codec.ts';
import { emptySnapshot } from '../netcode/replication/snapshot.ts';
import { uniformTolerance } from '../netcode/replication/tolerance.ts';
import { writePacket } from '../netcode/transport/packet.ts';
import { COMMAND_ERRORS } from '../rules/command-errors.ts';
import { capture } from '../sim/capture.ts';
import { step } from '../sim/step.ts';
import { randomInputs } from '../testing/random-play.ts';
import { Scenario } from '../testing/scenario.ts';
import { INPUT } from './commands.ts';
import { formatOf } from './format.ts';
import { TO_REPLICA } from './messages.ts';

// A second decoder, which knows only what docs/protocol.md says.

const DOCUMENT = readFileSync('docs/protocol.md', 'utf8');
const OWNER = { team: 2, seat: 3, generation: 'other' };
const UNITS = {
  fixed: { ...OWNER, kind: 4 },
  changing: { health: 'health', target: 'target', activity: 3 },
  last: { x: 0, z: 0 },
};
const BUILDINGS = {
  fixed: { ...OWNER, kind: 3, x: 'other', z: 'other' },
  changing: {
    health: 'health',
    target: 'target',
    crew: 'target',
    level: 1,
    rallyX: 'other',
    rallyZ: 'other',
    percentBuilt: 'other',
    recruits: 'other',
    percentTrained: 'other',
  },
};

const zeros = (count) => Array(count).fill(0);
const emptyList = ({ fixed, changing, last }, slots) =>
  Object.fromEntries(
    Object.keys({ alive: 0, ...fixed, ...changing, ...last }).map((name) => [name, zeros(slots)]),
  );
const RUNS = {
  coop: [18, 30, 6],
  versus: [17, 30, 6, 10],
  skirmish: [13, 30, 6, 54, 13],
  battle: [13, 30, 6],
};
const emptyState = (mode) => ({
  tick: -1,
  contexts: {},
  runs: RUNS[mode].map(zeros),
  units: emptyList(UNITS, 256),
  buildings: emptyList(BUILDINGS, mode === 'coop' || mode === 'versus' ? 256 : 0),
  vx: zeros(256),
  vz: zeros(256),
  steadiness: zeros(256),
});

function reader(bytes, contexts) {
  let at = 0;
  const next = () => bytes[at++] ?? 0;
  let [range, low] = [2 ** 24, next() * 65536 + next() * 256 + next()];
  function done(value) {
    while (range < 2 ** 21) [range, low] = [range * 256, low * 256 + next()];
    return value;
  }
  function bit(...name) {
    const c = contexts[name] ?? 32768;
    const bound = (range >> 12) * ((c >> 4) | 1);
    const isOne = low >= bound;
    [range, low, contexts[name]] = isOne
      ? [range - bound, low - bound, c - (c >> 5)]
      : [bound, low, c + ((65535 - c) >> 5)];
    return done(Number(isOne));
  }
  function raw(n) {
    if (n > 8) return raw(8) * 2 ** (n - 8) + raw(n - 8);
    range >>= n;
    const part = Math.min(2 ** n - 1, Math.floor(low / range));
    low -= part * range;
    return done(part);
  }
  const symbol = (c, n) => zeros(n).reduce((node) => 2 * node + bit(c, node), 1) - 2 ** n;
  function number(c) {
    let count = 0;
    while (bit(c, 'length', Math.min(count, 9))) count++;
    return count && (2 + bit(c, 'second', Math.min(count, 4))) * 2 ** (count - 1) + raw(count - 1) - 1;
  }
  const signed = (c, size = number(c)) => (size && bit(c, 'sign') ? -size : size);
  return { bit, raw, symbol, number, signed };
}

function readList({ bit, symbol, signed }, name, { fixed, changing }, list) {
  const [newcomers, changed] = [new Set(), []];
  function read(column, how, slot, was = list[column][slot]) {
    const c = [name, 'value', column, list.team[slot]];
    if (typeof how === 'number') return symbol(c, how);
    if (how === 'target') {
      const tag = symbol([c, was === 0], 2);
      return tag && ((was ? was >> 2 : slot) + signed([c, was === 0])) * 4 + tag;
    }
    const damage = how === 'health' ? symbol(c, 6) : 0;
    return damage ? was - damage : was + signed(c);
  }
  for (const slot of bit(name, 'any') ? list.alive.keys() : []) {
    const wasAlive = list.alive[slot];
    changed[slot] = bit(name, 'slot', wasAlive + Number(list.target[slot] > 0), changed[slot - 2] ?? 0);
    if (!changed[slot]) continue;
    if (!wasAlive || bit(name, 'replaced')) {
      for (const column of Object.values(list)) column[slot] = 0;
      if (wasAlive && !bit(name, 'alive')) continue;
      list.alive[slot] = 1;
      newcomers.add(slot);
      for (const [column, how] of Object.entries(fixed)) list[column][slot] = read(column, how, slot);
    }
    let earlier = newcomers.has(slot);
    for (const [column, how] of Object.entries(changing)) {
      if (bit(name, 'changes', column, list.team[slot], earlier))
        [list[column][slot], earlier] = [read(column, how, slot), true];
    }
  }
  return newcomers;
}

function readResidual({ bit, raw, number }, c, tolerance) {
  if (bit(c, 'zero')) return { residual: [0, 0], size: 0 };
  const [width, depth] = tolerance === 0 ? [1, 1] : [16 * 3 ** (tolerance - 1), 14 * 3 ** (tolerance - 1)];
  const rows = number([c, 'rows']);
  const columns = number([c, 'columns', rows < 2 ? rows : rows < 6 ? 2 : 3]) + Number(rows === 0);
  const across = columns * width + (rows % 2) * (width >> 1);
  const signs = raw(Number(rows > 0) + Number(across > 0));
  return {
    residual: [
      signs & 1 ? -across : across,
      (across > 0 ? signs >> 1 : signs) ? -rows * depth : rows * depth,
    ],
    size: rows + columns,
  };
}

function readPositions(coder, state, age, newcomers, { near, far, seat, focus }) {
  const { bit, raw } = coder;
  const { units, steadiness } = state;
  const [places, velocities] = [
    [units.x, units.z],
    [state.vx, state.vz],
  ];
  const leaders = [0, 1, 2].map(() => ({ d: [0, 0], steadiness: 0, followed: 0 }));
  for (const slot of [...units.alive.keys()].filter((slot) => units.alive[slot])) {
    const leader = leaders[units.team[slot]];
    if (newcomers.has(slot)) {
      [units.x[slot], units.z[slot], state.vx[slot], state.vz[slot], steadiness[slot]] = [
        raw(16),
        raw(16),
        0,
        0,
        3,
      ];
      continue;
    }
    const isFar =
      near !== far &&
      units.seat[slot] !== seat &&
      places.some((axis, index) => Math.abs(axis[slot] / 256 - focus[index] * 4) > 44);
    if (steadiness[slot] === 0 && !bit('setsOff', leader.steadiness)) {
      leader.steadiness = 0;
      continue;
    }
    const stops = bit('stops', steadiness[slot], leader.steadiness);
    const tolerance = isFar ? far : stops ? 0 : near;
    const predicted = velocities.map((v) => (v[slot] * Math.min(age, 15) + (8 << stops)) >> (4 + stops));
    const differs = Math.abs(leader.d[0] - predicted[0]) + Math.abs(leader.d[1] - predicted[1]) > 20;
    const follows = differs
      ? (leader.followed = bit('follows', stops, leader.followed, steadiness[slot], leader.steadiness))
      : 0;
    const { residual, size } = readResidual(
      coder,
      ['miss', stops, follows, steadiness[slot], leader.steadiness >> 1],
      tolerance,
    );
    leader.d = (follows ? leader.d : predicted).map((each, axis) => each + residual[axis]);
    const scaled = tolerance === 0 ? size >> 2 : size;
    steadiness[slot] = leader.steadiness = stops ? 0 : follows || scaled > 4 ? 3 : scaled > 1 ? 2 : 1;
    const rate = Math.floor(4096 / age);
    velocities.forEach((v, axis) => {
      places[axis][slot] = Math.max(0, Math.min(65535, places[axis][slot] + leader.d[axis]));
      const learned =
        tolerance > 0 && steadiness[slot] === 1
          ? v[slot] + ((residual[axis] * rate + 256) >> 9)
          : (leader.d[axis] * rate + 128) >> 8;
      v[slot] = stops ? 0 : (learned << 16) >> 16;
    });
  }
}

function readDelta(baseline, tick, bytes) {
  const state = { ...structuredClone(baseline), tick };
  const coder = reader(bytes, state.contexts);
  const { bit, raw, symbol, signed } = coder;
  const [near, far] = [symbol('near', 3), symbol('far', 3)];
  const tolerances = near === far ? { near, far } : { near, far, seat: raw(3), focus: [raw(6), raw(6)] };
  state.runs = state.runs.map((run, n) =>
    bit('any', n) ? run.map((was, index) => was + (bit('changes', n, index % 32) && signed(['by', n]))) : run,
  );
  if (state.buildings.alive.length > 0) readList(coder, 'buildings', BUILDINGS, state.buildings);
  readPositions(coder, state, tick - baseline.tick, readList(coder, 'units', UNITS, state.units), tolerances);
  const cells = [state.buildings, state.units].flatMap((list) => Object.values(list).flat());
  const words = [
    tick,
    ...state.runs.flat(),
    ...zeros(cells.length / 2).map((_, index) => cells[2 * index] | (cells[2 * index + 1] << 16)),
  ];
  const hash = words.reduce((h, word) => Math.imul(h ^ word, 0x01000193), 0x811c9dc5);
  expect(raw(16)).toBe((hash ^ (hash >>> 16)) & 0xffff);
  return state;
}

test.each(Object.keys(RUNS))(
  'a decoder written from the document follows a match of %s, at every tolerance',
  (mode) => {
    const { world } = new Scenario({ mode });
    const { deltas } = formatOf(world);
    let [sent, held] = [deltas.empty, emptyState(mode)];
    for (let count = 0; count < 150; count++) {
      for (let left = 1 + (count % 19); left > 0; left--) step(world, randomInputs(world));
      const tolerances =
        count % 5 === 4
          ? { near: 1, far: 2 + (count % 3), seat: 1, focusX: 30, focusZ: 22 }
          : uniformTolerance(count % 2);
      const { result, bytes } = deltas.encode(sent, capture(world), tolerances);
      [sent, held] = [result, readDelta(held, result.tick, bytes)];
      expect(Object.values(held.units).flat().join()).toBe(result.units.cells.join());
    }
  },
);

test("the document's example packet matches the master's bytes, and decodes as described", () => {
  const { deltas } = formatOf(setupOf(DEFAULT_SETTINGS));
  const source = emptySnapshot(deltas.schema, 0);
  Object.entries({ alive: 1, generation: 1, health: 120, x: 120 * 256, z: 140 * 256 }).forEach(
    ([name, value]) => (source.units[name][0] = value),
  );
  const full = deltas.encode(deltas.empty, { ...source, tick: 6 }, uniformTolerance(0));
  source.units.x[0] += 100;
  source.units.health[0] -= 14;
  const { bytes: delta } = deltas.encode(full.result, { ...source, tick: 9 }, uniformTolerance(0));
  const bytes = encode(TO_REPLICA, {
    type: 'snapshot',
    tick: 9,
    baselineAge: 3,
    log: [],
    delta,
    events: new Uint8Array(0),
  });
  const ack = { newest: 4, earlier: 0xffffffff, heldMs: 20 };
  const packet = writePacket(
    { sequence: 5, ack, frames: [{ channel: 0, number: null, last: true, bytes }] },
    1,
  );

  const hexIn = (label) =>
    new RegExp(`\`\`\`${label}\\n([^\`]*)`)
      .exec(DOCUMENT)[1]
      .replace(/ {3}.*/g, '')
      .replace(/\s/g, '');
  const hex = (data) => Buffer.from(data).toString('hex');
  expect(['packet', 'baseline', 'delta'].map(hexIn)).toEqual([packet, full.bytes, delta].map(hex));
  const { units } = readDelta(readDelta(emptyState('coop'), 6, full.bytes), 9, delta);
  expect([units.x[0], units.z[0], units.health[0]]).toEqual([120 * 256 + 100, 140 * 256, 106]);
});

test('the document numbers commands and errors as the code does', () => {
  const rows = [
    ...DOCUMENT.slice(DOCUMENT.indexOf('| 0 move'), DOCUMENT.indexOf('Kinds are rows')).matchAll(
      /\| (\d+) (\w+) /g,
    ),
  ];
  const typeOf = (type) => (encode(INPUT, { seat: 0, seenTick: 0, command: { type } })[2] >> 1) & 31;
  // The last of them is numbered after all the rest, so none can be left out.
  expect([rows.length, Math.ceil(Math.log2(Object.keys(COMMAND_ERRORS).length))]).toEqual([
    typeOf('setPolicy') + 1,
    6,
  ]);
  expect(rows.map(([, , type]) => typeOf(type))).toEqual(rows.map(([, number]) => Number(number)));
});
