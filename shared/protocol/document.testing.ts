// A second decoder, which knows only what docs/protocol.md says.

const OWNER = { team: 2, seat: 3, generation: 'other' };
const UNITS = {
  fixed: { ...OWNER, kind: 5 },
  changing: { health: 'health', target: 'target', activity: 4 },
  last: { x: 0, z: 0 },
};
const BUILDINGS = {
  fixed: { ...OWNER, kind: 3, x: 'other', z: 'other' },
  changing: {
    health: 'health',
    target: 'target',
    crew: 'target',
    level: 4,
    preference: 2,
    rallyX: 'other',
    rallyZ: 'other',
    percentBuilt: 'other',
    recruits: 'other',
    percentTrained: 'other',
  },
};

const zeros = (count) => Array(count).fill(0);
const sizeOf = ([x, z]) => Math.abs(x) + Math.abs(z);
const emptyList = ({ fixed, changing, last }, slots) =>
  Object.fromEntries(
    Object.keys({ alive: 0, ...fixed, ...changing, ...last }).map((name) => [name, zeros(slots)]),
  );
export const RUNS = {
  coop: [21, 30, 6, 36, 23],
  tour: [24, 30, 6, 36, 23],
  versus: [20, 30, 6, 10],
  skirmish: [16, 30, 6, 54, 13],
  battle: [16, 30, 6],
};
export const emptyState = (mode) => ({
  tick: -1,
  contexts: {},
  runs: RUNS[mode].map(zeros),
  units: emptyList(UNITS, 256),
  buildings: emptyList(BUILDINGS, mode === 'skirmish' || mode === 'battle' ? 0 : 256),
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
  function residual(c) {
    const a = number([c, 'x']);
    const b = number([c, 'z', a < 2 ? a : a < 5 ? 2 : 3]);
    const signs = raw(Number(a > 0) + Number(b > 0));
    return [(b > 0 ? signs >> 1 : signs) ? 0 - a : a, signs & 1 ? 0 - b : b];
  }
  return { bit, raw, symbol, number, signed, residual };
}

function readValue({ symbol, signed }, c, how, slot, was) {
  if (typeof how === 'number') return symbol(c, how);
  if (how === 'target') {
    const tag = symbol([c, was === 0], 2);
    return tag && ((was ? was >> 2 : slot) + signed([c, was === 0])) * 4 + tag;
  }
  const damage = how === 'health' ? symbol(c, 6) : 0;
  return damage ? was - damage : was + signed(c);
}

function readList(coder, name, { fixed, changing }, list) {
  const { bit } = coder;
  const [newcomers, changed] = [new Set(), []];
  const read = (column, how, slot) =>
    readValue(coder, [name, 'value', column, list.team[slot]], how, slot, list[column][slot]);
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

function readPositions(coder, state, age, newcomers) {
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
    if (steadiness[slot] === 0 && !bit('setsOff', leader.steadiness)) {
      leader.steadiness = 0;
      continue;
    }
    const stops = bit('stops', steadiness[slot], leader.steadiness);
    const predicted = velocities.map((v) => (v[slot] * Math.min(age, 15) + (8 << stops)) >> (4 + stops));
    const differs = Math.abs(leader.d[0] - predicted[0]) + Math.abs(leader.d[1] - predicted[1]) > 20;
    const follows = differs
      ? (leader.followed = bit('follows', stops, leader.followed, steadiness[slot], leader.steadiness))
      : 0;
    const residual = coder.residual(['miss', stops, follows, steadiness[slot], leader.steadiness >> 1]);
    leader.d = (follows ? leader.d : predicted).map((each, axis) => each + residual[axis]);
    const scaled = sizeOf(residual) >> 2;
    steadiness[slot] = leader.steadiness = stops ? 0 : follows || scaled > 4 ? 3 : scaled > 1 ? 2 : 1;
    const rate = Math.floor(4096 / age);
    velocities.forEach((v, axis) => {
      places[axis][slot] = Math.max(0, Math.min(65535, places[axis][slot] + leader.d[axis]));
      const learned = (leader.d[axis] * rate + 128) >> 8;
      v[slot] = stops ? 0 : (learned << 16) >> 16;
    });
  }
}

function readParts(coder, state) {
  const { bit, signed } = coder;
  state.runs = state.runs.map((run, n) =>
    bit('any', n) ? run.map((was, index) => was + (bit('changes', n, index % 32) && signed(['by', n]))) : run,
  );
  if (state.buildings.alive.length > 0) readList(coder, 'buildings', BUILDINGS, state.buildings);
}

function hashOf(words) {
  const hash = words.reduce((h, word) => Math.imul(h ^ word, 0x01000193), 0x811c9dc5);
  return (hash ^ (hash >>> 16)) & 0xffff;
}

function checksumOf(state, lists) {
  const cells = lists.flatMap((list) => Object.values(list).flat());
  const pairs = zeros(cells.length / 2).map((_, index) => cells[2 * index] | (cells[2 * index + 1] << 16));
  return hashOf([state.tick, ...state.runs.flat(), ...pairs]);
}

export function readDelta(baseline, tick, bytes) {
  const state = { ...structuredClone(baseline), tick };
  const coder = reader(bytes, state.contexts);
  readParts(coder, state);
  readPositions(coder, state, tick - baseline.tick, readList(coder, 'units', UNITS, state.units));
  return { ...state, isValid: coder.raw(16) === checksumOf(state, [state.buildings, state.units]) };
}

const COLUMNS = Object.keys({ alive: 0, ...UNITS.fixed, ...UNITS.changing });
const emptyRow = () => ({
  ...Object.fromEntries(COLUMNS.map((name) => [name, 0])),
  at: [0, 0],
  v: [0, 0],
  precision: 0,
});
const onMap = (pair) => pair.map((steps) => Math.max(0, Math.min(65535, steps)));
const bounded = (pair, max) => pair.map((each) => Math.max(-max, Math.min(max, each)));
const plus = (pair, other, shift = 0) => pair.map((each, axis) => each + (other[axis] << shift));
const ageClass = (age) => [4, 7, 10, 16, 32].filter((max) => age > max).length;
const reckoned = (row, tick) =>
  onMap(
    plus(
      row.at,
      row.v.map((v) => (v * Math.min(tick - row.moved, 32767) + 8) >> 4),
    ),
  );

function readMotion({ bit, raw, signed, symbol, residual }, row, leader, { slot, age, isNew, isPlain }) {
  const stops = (leader.stopped = isPlain ? 0 : bit('stops', isNew, leader.stopped));
  const isExact = stops && bit('exact', isNew);
  const context = ['precision', isNew ? 'new' : Math.sign(leader.precision - row.precision)];
  const p = isExact ? 0 : (isNew ? leader : row).precision + (isPlain ? 0 : signed(context));
  if (isNew) {
    row.precision = leader.precision = isExact ? leader.precision : p;
    const far = () => (raw(16 - p) << p) + ((1 << p) >> 1);
    row.at = leader.at = onMap(bit('near') ? plus(leader.at, residual('place'), p) : [far(), far()]);
    if (!stops)
      row.v = leader.v = bounded(plus(leader.v, residual('firstVelocity'), Math.min(p + 2, 7)), 32767);
    return;
  }
  if (isExact)
    return Object.assign(row, {
      at: onMap(plus(row.at, residual(['exact', sizeOf(row.v) === 0]))),
      v: [0, 0],
    });
  const follows =
    sizeOf(leader.r) > 2 << p
      ? (leader.followed = bit('follows', ageClass(age), leader.followed, slot - leader.slot <= 6))
      : 0;
  const miss = residual(['miss', p > 5, follows, ageClass(age) >> 1]);
  const r = (leader.r = bounded(plus(follows ? leader.r : [0, 0], miss, p), 65535));
  [row.at, row.precision, leader.precision, leader.slot] = [onMap(plus(row.at, r)), p, p, slot];
  if (stops) return Object.assign(row, { v: [0, 0] });
  const size = [3, 5, 10].filter((min) => sizeOf(r) >> p >= min).length;
  const choice = (leader.choice = symbol(
    ['velocity', size, follows, leader.choice === 3, ageClass(age) >> 1],
    2,
  ));
  const gain = (each) =>
    choice ? (each << (1 + choice)) >> (Math.max(0, p - 4) >> 1) : Math.trunc((each * 16) / Math.max(age, 1));
  if (choice < 3) leader.v = bounded(plus(row.v, r.map(gain)), 32767);
  row.v = leader.v;
}

function readUpdate(coder, was, leaders, slot, tick) {
  const { bit } = coder;
  const [isQuiet, { precision, plain }] = [tick - was.changed > 64, leaders[was.team]];
  const isPlain =
    was.alive && (leaders[was.team].plain = bit('plain', isQuiet, precision === was.precision, plain));
  if (!isPlain && bit('end', was.alive)) return null;
  const isNew = !isPlain && (!was.alive || bit('replaced') === 1);
  const row = isNew ? { ...emptyRow(), alive: bit('alive', was.alive) } : { ...was, at: reckoned(was, tick) };
  const read = (column, how) =>
    (row[column] = readValue(coder, ['value', column, row.team, isNew], how, slot, row[column]));
  const hasColumns = isNew || (!isPlain && bit('hasColumns', isQuiet));
  const hasMotion = isNew || !hasColumns || bit('hasMotion');
  if (row.alive && isNew) for (const [column, how] of Object.entries(UNITS.fixed)) read(column, how);
  let earlier = isNew ? 2 : 0;
  for (const [column, how] of row.alive && hasColumns ? Object.entries(UNITS.changing) : []) {
    if (!bit('changes', column, row.team, earlier)) continue;
    read(column, how);
    earlier ||= 1;
  }
  if (row.alive && hasMotion)
    readMotion(coder, row, leaders[row.team], { slot, age: tick - was.moved, isNew, isPlain });
  return { slot, row, holds: (hasColumns ? 1 : 0) + (hasMotion ? 2 : 0) };
}

export const emptyBaseline = (mode) => ({
  ...emptyState(mode),
  registerContexts: {},
  rows: zeros(256).map(() => ({ ...emptyRow(), moved: -1, changed: -1 })),
});

/** For a slice without launches. Returns a function that adds it to a baseline, or null if its checksum is wrong. */
export function readSlice(baseline, tick, bytes) {
  const { rows } = baseline;
  const state = { ...structuredClone({ ...baseline, rows: null }), tick };
  const table = { current: state.contexts };
  const coder = reader(
    bytes,
    new Proxy({}, { get: (_, c) => table.current[c], set: (_, c, to) => Reflect.set(table.current, c, to) }),
  );
  const isFirst = coder.raw(1);
  let slot = isFirst ? 0 : coder.raw(16);
  if (isFirst) readParts(coder, state);
  if (isFirst && coder.number('count') > 0) return null;
  table.current = state.registerContexts;
  const leaders = [0, 1, 2].map(() => ({
    ...emptyRow(),
    r: [0, 0],
    slot: -Infinity,
    stopped: 0,
    followed: 0,
    choice: 0,
    plain: 0,
  }));
  const [updates, flags] = [[], []];
  const stateOf = ({ alive, precision, v, moved }) =>
    alive && [precision >= 5, precision >= 8, sizeOf(v) === 0, ageClass(tick - moved)];
  for (; slot < rows.length; slot++) {
    flags[slot] = coder.bit('marked', stateOf(rows[slot]), flags[slot - 2] ?? 0, flags[slot - 4] ?? 0);
    if (!flags[slot]) continue;
    const update = readUpdate(coder, rows[slot], leaders, slot, tick);
    if (!update) break;
    updates.push(update);
  }
  const pair = ([low, high]) => (low & 0xffff) | (high << 16);
  const words = updates.flatMap(({ slot, holds, row }) => [
    pair([slot, holds + 4 * row.precision]),
    pair(row.at),
    pair(row.v),
    ...(holds & 1 ? COLUMNS.map((name) => row[name]) : []),
  ]);
  if (coder.raw(16) !== hashOf([isFirst ? checksumOf(state, [state.buildings]) : tick, ...words]))
    return null;
  return () => {
    baseline.registerContexts = state.registerContexts;
    if (isFirst)
      Object.assign(baseline, { contexts: state.contexts, runs: state.runs, buildings: state.buildings });
    for (const { slot, holds, row } of updates) {
      if (holds & 1)
        Object.assign(rows[slot], Object.fromEntries(COLUMNS.map((name) => [name, row[name]])), {
          changed: tick,
        });
      if (holds & 2)
        Object.assign(rows[slot], { at: row.at, v: row.v, precision: row.precision, moved: tick });
    }
  };
}
