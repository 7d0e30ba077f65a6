import { expect, test } from 'vitest';
import { COMPETENT } from '../../bots/bot.ts';
import { DEFAULT_SETTINGS, MODE_NAMES } from '../../modes/registry.ts';
import { createWorld } from '../../modes/simulations.ts';
import { living } from '../../netcode/replication/snapshot.ts';
import { Outcome } from '../../rules/match.ts';
import { FIRST_SPECTATOR, TICK_MS, ticks } from '../../rules/scale.ts';
import { capture } from '../../sim/capture.ts';
import { step } from '../../sim/step.ts';
import { navigationOf } from '../../sim/world.ts';
import { HeadlessMatch } from '../../testing/headless-match.ts';
import { Recording } from '../../testing/recording.ts';
import { forge } from '../forge.testing.ts';
import { precisionOf } from './block-builder.ts';
import { ReplayPlayer } from './player.ts';
import { decodeSpan, readReplay } from './replay.ts';

/** Bots play, and a spectator records. `shown` has the last snapshot that it was shown of each tick. */
async function watch(settings, seconds) {
  const world = createWorld({ ...DEFAULT_SETTINGS, start: 'last', ...settings });
  const [match, recording] = [new HeadlessMatch(world), new Recording(world, navigationOf(world).terrain)];
  const [shown, launches] = [new Map(), []];
  for (const seat of [0, 1]) match.master.attachBot(seat, COMPETENT);
  match.join(
    FIRST_SPECTATOR,
    { delayMs: 20, loss: 0.05 },
    {
      onSnapshot(snapshot, launched) {
        recording.sampler.add(snapshot, launched);
        shown.set(snapshot.tick, snapshot);
        launches.push(...launched);
      },
    },
  );
  while (world.match.tick < ticks(seconds)) match.tick();
  return { shown, launches, replay: await readReplay(await recording.file()) };
}

const cellsOf = ({ units, ...rest }) =>
  JSON.stringify({ ...rest, resting: 0, units: { ...units, cells: 0, x: 0, z: 0 } }, (_, value) =>
    ArrayBuffer.isView(value) ? value.join() : value,
  );

test.each(MODE_NAMES)('a replay of %s holds what its spectator was shown', async (mode) => {
  const settings = { mode, units: mode === 'siege' ? 1024 : 256 };
  const { shown, launches, replay } = await watch(settings, mode === 'battle' ? 20 : 130);
  const { tolerance } = precisionOf(replay.setup.settings);
  const blocks = await Promise.all(replay.spans.map((span) => decodeSpan(replay, span)));
  for (const block of blocks) {
    for (let frame = 0; frame < block.info.ticks.length; frame += 7) {
      const snapshot = block.snapshot(frame);
      const was = shown.get(snapshot.tick);
      expect(JSON.parse(cellsOf(was))).toMatchObject(JSON.parse(cellsOf(snapshot)));
      const errors = living(was.units).flatMap((slot) =>
        ['x', 'z'].map((axis) => Math.abs(snapshot.units[axis][slot] - was.units[axis][slot])),
      );
      expect(Math.max(0, ...errors)).toBeLessThanOrEqual(tolerance);
    }
  }
  const sorted = (list) => list.map((launch) => JSON.stringify(Object.entries(launch).sort())).sort();
  expect(launches.length).toBeGreaterThan(0);
  expect(sorted(blocks.flatMap((block) => block.launches))).toEqual(sorted(launches));
});

/** Records a Great Battle's own snapshots. `record` plays on for some ticks. */
function battle() {
  const world = createWorld({ ...DEFAULT_SETTINGS, mode: 'battle' });
  const recording = new Recording(world, navigationOf(world).terrain);
  function record(count, from = world) {
    for (let left = count; left > 0; left--) {
      const { launches } = step(from);
      recording.sampler.add(capture(from), launches);
    }
  }
  return { world, recording, record };
}

async function playThrough(player, each = () => {}) {
  await player.seek(player.from);
  each();
  while (!player.hasEnded && !player.error) {
    player.advance(TICK_MS);
    each();
    await new Promise(setImmediate);
  }
}

test('seeking either way shows the same as playing there, with projectiles in flight', async () => {
  const { recording, record } = battle();
  record(ticks(25));
  const player = new ReplayPlayer(await readReplay(await recording.file()));
  const [seen, begun] = [new Map(), new Set()];
  const look = ({ interpolated } = player.shown) =>
    living(interpolated.snapshot.units).map((slot) => interpolated.x[slot]);
  await playThrough(player, () => {
    if (player.shown.interpolated.playTick === player.tick) seen.set(player.tick, look());
    for (const { launch } of player.shown.projectiles.begun) begun.add(launch);
  });
  const blocks = await Promise.all(player.replay.spans.map((span) => decodeSpan(player.replay, span)));
  expect(begun.size).toBe(blocks.flatMap(({ launches }) => launches).length);
  for (const tick of [700, 311, 650, 500]) {
    await player.seek(tick);
    expect(look()).toEqual(seen.get(tick));
    expect(player.shown.projectiles.count).toBeGreaterThan(20);
  }
});

test('a pause takes no time, and what is said in it and after the result is kept', async () => {
  const { world, recording, record } = battle();
  const say = (text) => recording.sampler.addMessage({ type: 'chat', name: 'Morag', text });
  record(100);
  world.match.paused = 1;
  record(500);
  say('Tea');
  record(500);
  world.match.paused = 0;
  record(100);
  world.match.outcome = Outcome.tie;
  record(500);
  await recording.file();
  say('<b>Again?</b>');
  const player = new ReplayPlayer(await readReplay(await recording.file()));
  const said = [];
  player.onMessage = ({ text }) => said.push(text);
  await playThrough(player);
  await player.seek(player.until);
  expect(player.until).toBeGreaterThanOrEqual(200);
  expect(player.until).toBeLessThanOrEqual(201);
  expect(player.shown.interpolated.snapshot.match.outcome).toBe(Outcome.tie);
  expect([...new Set(said)]).toEqual(['Tea', '<b>Again?</b>']);
});

test('where a match was taken back, the later recording replaces the earlier, and an absence is skipped', async () => {
  const { world, recording, record } = battle();
  record(900);
  const again = createWorld(world.settings);
  for (let left = 200; left > 0; left--) step(again);
  again.match.money = 77;
  record(100, again);
  for (let left = 300; left > 0; left--) step(again);
  record(100, again);
  const player = new ReplayPlayer(await readReplay(await recording.file()));
  const moneyAt = async (tick) => (await player.seek(tick), player.shown.interpolated.snapshot.match.money);
  expect([player.until, await moneyAt(190), await moneyAt(210), await moneyAt(450), player.tick]).toEqual([
    700, 0, 77, 77, 601,
  ]);
});

test('a replay that was cut short plays up to the cut, and one with a bad block up to that', async () => {
  const { recording, record } = battle();
  record(ticks(30));
  const file = await recording.file();
  const cut = new ReplayPlayer(await readReplay(file.subarray(0, file.length * 0.7)));
  await playThrough(cut);
  expect([cut.replay.isCut, cut.error, cut.until > ticks(10), cut.until < ticks(25)]).toEqual([
    true,
    null,
    true,
    true,
  ]);
  await expect(readReplay(file.subarray(0, 900))).rejects.toThrow('cut short');

  const bad = new ReplayPlayer(
    await readReplay(await forge(file, 'replay', (...blocks) => blocks.at(-1).words.fill(9e8))),
  );
  await playThrough(bad);
  expect([bad.error.reason, bad.tick > ticks(25)]).toEqual(['damaged', true]);
});

test('waves, breaches and fallen Chieftains are marked', async () => {
  const types = async (...args) => new Set((await watch(...args)).replay.marks.map(({ type }) => type));
  expect(await types({ mode: 'siege', units: 2048, difficulty: 'hard' }, 240)).toEqual(
    new Set(['wave', 'breach']),
  );
  expect(await types({ mode: 'skirmish' }, 300)).toEqual(new Set(['chieftain']));
});
