// Names that a release has offered. Add to these lists; never change or remove an entry.
// e2e/released-names.spec.ts holds those that need a browser.
import { existsSync, readFileSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { kindNames, openBrowser, readLink, readOptions, serve } from './drivers.testing.ts';

const words = (text) => text.trim().split(/\s+/);

afterEach(() => vi.unstubAllGlobals());

test('commands and benchmarks', () => {
  const { scripts, bin } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect(Object.keys(scripts)).toEqual(
    expect.arrayContaining(words('start dev build test check-package bench screenshots fuzz format')),
  );
  expect(bin.glenhold).toBe('dist/server/glenhold.js');
  const benchmarks = words('balance cluster dedicated kernel memory recovery relay sim view wire');
  expect(benchmarks.filter((name) => !existsSync(`bench/${name}/main.ts`))).toEqual([]);
});

test.each([
  { port: '4000' },
  { host: '127.0.0.1' },
  { 'public-ip': '203.0.113.7' },
  { 'turn-port': '4001' },
  { 'no-turn': true },
  { 'turn-url': 'turn:turn.example.org', 'turn-secret': 'text' },
  { secret: 'text' },
  { 'max-masters': '3' },
  { 'max-master-share': '3' },
  { 'max-master-units': '4096' },
  { 'master-threads': '999' },
  { 'max-connections': '3' },
  { 'max-per-address': '3' },
  { 'trust-proxy': '10.0.0.0/8' },
  { origin: 'https://example.org' },
  { 'redis-url': 'redis://127.0.0.1:6379', secret: 'text' },
  { 'drain-seconds': '30' },
  { 'log-level': 'silent' },
])('%j takes effect as flags, and alike as variables', (flags) => {
  const entries = Object.entries(flags);
  const args = entries.flatMap(([flag, value]) => (value === true ? [`--${flag}`] : [`--${flag}`, value]));
  const env = entries.map(([flag, value]) => [
    `GLENHOLD_${flag.toUpperCase().replaceAll('-', '_')}`,
    `${value}`,
  ]);
  // A function stands for its answer about an address in the trusted range.
  const text = (options) =>
    JSON.stringify(options, (_, it) => (it instanceof Function ? it('10.0.0.1', 0) : it));
  expect(text(readOptions(args, {}))).not.toBe(text(readOptions([], {})));
  expect(text(readOptions([], Object.fromEntries(env)))).toBe(text(readOptions(args, {})));
});

test('PORT, --help and --version', () => {
  expect(readOptions([], { PORT: '4000' }).port).toBe(4000);
  expect(['--help', '--version'].map((flag) => readOptions([flag], {}))).toEqual(['help', 'version']);
});

test('routes, their JSON, and metrics', async () => {
  const { server, host } = await serve();
  const get = (route) => fetch(server.addresses[0] + route);
  const player = await host({ name: 'Ailsa' });
  await player.ask('configure', { isPublic: true });
  const number = expect.any(Number);
  expect(await (await get('healthz')).json()).toMatchObject({
    status: 'ok',
    rooms: 1,
    malformed: 0,
    masters: { running: 0, restarts: 0, ticks: 0, lateTicks: 0 },
  });
  await expect
    .poll(async () => (await get('rooms')).json())
    .toMatchObject([
      {
        code: player.room.code,
        host: 'Ailsa',
        settings: {
          ...{ mode: 'coop', map: expect.any(String), difficulty: 'normal' },
          ...{ seed: number, rate: number, rounds: number, size: number, units: number },
        },
        isStarted: false,
        hasPassword: false,
      },
    ]);
  const metrics = await (await get('metrics')).text();
  const names = words(`rooms connections masters peers players relayed_messages_total relayed_bytes_total
    shed_messages_total refusals_total master_ticks_total master_late_ticks_total master_restarts_total`);
  expect(names.filter((name) => !metrics.includes(`# TYPE glenhold_${name} `))).toEqual([]);
  expect(metrics).toContain('glenhold_players{route="lobby"} 1');
});

test.each([
  ['?join=KM4T7X&watch=1', { type: 'join', code: 'KM4T7X', watch: true }],
  [
    '?host=coop',
    { isDedicated: false, settings: { mode: 'coop', map: 'pass', difficulty: 'normal', rate: 10 } },
  ],
  ['?host=coop&seed=7', { settings: { seed: 7, map: 'random' } }],
  ['?host=coop&seed=heather', { settings: { seed: 3746619482 } }],
  ['?host=versus&rounds=5', { settings: { mode: 'versus', rounds: 5 } }],
  ['?host=skirmish', { settings: { mode: 'skirmish', size: 3, rate: 30 } }],
  ['?host=skirmish&size=1&master=server', { isDedicated: true, settings: { size: 1 } }],
  [
    '?host=battle&units=4096&master=browser',
    { isDedicated: false, settings: { mode: 'battle', units: 4096 } },
  ],
  ['?name=Ròs', { name: 'Ròs' }],
  ...words('pass loch hilltop random').map((map) => [`?host=coop&map=${map}`, { settings: { map } }]),
  ...words('easy normal hard').map((difficulty) => [
    `?host=coop&difficulty=${difficulty}`,
    { settings: { difficulty } },
  ]),
  ...[10, 20, 30].map((rate) => [`?host=coop&rate=${rate}`, { settings: { rate } }]),
  ...words('direct turn relay').map((route) => [`?route=${route}`, { route }]),
  ...words('high medium low off').map((quality) => [`?quality=${quality}`, { quality }]),
])('the link %s', (search, meaning) => {
  expect(readLink(search)).toMatchObject({ ...meaning, error: null });
});

test('kinds, as inspect() names them', () => {
  expect(kindNames()).toEqual(
    expect.arrayContaining(
      words(`scotsman piper tosser redcap bogle trow kelpie giant nuckelavee chieftain
        slinger mortar launcher chute dyke gate bothy factory`),
    ),
  );
});

test('actions and lessons, as the settings name them', async () => {
  const { keys, lessonNames } = await openBrowser({});
  expect(Object.keys(keys)).toEqual(
    expect.arrayContaining(
      words(`panUp panLeft panDown panRight turnLeft turnRight lastAlert selectAll nextIdle attackMove stop hold ping
        pause callWave slinger mortar launcher chute dyke gate bothy factory man upgrade sell scotsman piper tosser
        dismiss redcap bogle trow kelpie giant nuckelavee nextZone raid haggis charge warCry follow scores`),
    ),
  );
  expect(await lessonNames()).toEqual(
    expect.arrayContaining(
      words(`select harvest build man idle recruit factory holdOut lastStand muster zone raid army charge
        lead camp haggisAbility chargeAbility warCryAbility fellChieftains`),
    ),
  );
});
