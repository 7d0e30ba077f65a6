/** JSON keys. An object lists the keys under a key: those of its value or, if that is an array, of each element. */
type Keys = readonly (string | { readonly [key: string]: Keys })[];

const words = (text: string): string[] => text.split(' ');
const each = (names: string[], keys: Keys): Record<string, Keys> =>
  Object.fromEntries(names.map((name) => [name, keys]));

const ROUTES = words('direct turn relay');
const RELAY_TRIAL = words('rooms p99Ms lost cpuMicrosPerMessage serverLoad generatorLoad');

/** What each benchmark printed with `--json` in release 3200429. Scripts rely on these: never remove or rename one. */
export const RELEASED_KEYS = {
  // These four came after that release.
  siege: words('peakUnits kbps onScreenErrorPixelsP99 tickMsP99 timeVsDetour'),
  records: words('coop siege'),
  nights: words('winRate stalledMatches'),
  tour: [{ missions: words('number soloWinRate fourWinRate idleWinRate medianMinutes') }],
  balance: [
    ...words('versusMedianHoldSeconds stalledMatches strategies quietShare firstShotSeconds westWinRate'),
    {
      coopWinRate: words('idle easy normal hard alone'),
      oneTowerWinRate: words('slinger mortar launcher chute'),
      skirmish: [
        each(words('1v1 2v2 3v3'), [
          ...words('matches sideWinRate drawRate comebackRate score fellings campsCleared peakUnits'),
          { abilitiesUsed: words('haggis charge warCry') },
        ]),
      ],
    },
  ],
  cluster: words('nodeKilled dedicatedNodeKilled nodeStopped redisRestarted'),
  dedicated: [
    ...words('units snapshotsPerSecond receivedKbits sentKbits matches loadClicksPerSecond startCpuMs'),
    ...words('loadUnits loadSnapshotsPerSecond cpuMsPerMatchSecond matchesPerCore latePercent'),
    ...words('p99SnapshotLateMs megabytesPerMatch isPinned'),
    { limits: words('receivedKbits sentKbits matchesPerCore latePercent') },
  ],
  kernel: [each(words('256 2048 4096'), words('kbits packets snapshots ticks'))],
  memory: ['minutes', { megabytes: words('256 2560') }],
  neighbour: [],
  recovery: [
    {
      seconds: [
        ...words('udpDies udpReturns guestMoves hostMoves directAfterMove reload lossyReload'),
        ...words('hostCloses hostReloads hostVanishes serverReturns'),
      ],
    },
  ],
  relay: [
    ...words('cpuVsPlainSocketIo cpuVsWs roomsPerCore limitedBy churnedRooms restSeconds'),
    {
      megabytes: [each(words('empty at100Rooms at1000Rooms afterChurn afterRest'), words('heap rss'))],
      relays: [
        each(words('glenhold plainSocketIo ws'), [
          ...words('title cpuMicrosPerMessage roomsPerCore limitedBy'),
          { held: RELAY_TRIAL, trials: RELAY_TRIAL },
        ]),
      ],
    },
  ],
  sim: [
    ...words('timeVsDetour growthAtTenfold p99MsAt2048 detourWalkingShare'),
    { meanMs: words('256 1024 2048 2560 4096') },
  ],
  turn: [],
  view: [
    ...words('drawCallsAt2048 scriptMsAt256 scriptMsAt2048 softwareFpsAtLow'),
    {
      kilobytes: [each(words('brotli gzip'), words('firstKilobytes againKilobytes otherHosts'))],
      plainThree: words('scriptMsAt256 scriptMsAt2048 softwareFps'),
    },
  ],
  wire: [
    ...words('bitsPerMovingUnit timeVsColyseus moveCommandBytes exactKbits resyncs'),
    {
      kbits: ROUTES,
      sizes: [
        ...words('units alive moving projectiles kbits roughKbits service'),
        {
          parts: words('positions launches health checkpoints'),
          layouts: [
            each(['Glenhold', 'Plain, 4 bytes a unit', '@colyseus/schema'], words('bitsPerMovingUnit kbits')),
          ],
        },
      ],
      rates: words('rate kbits drawnP99Centimetres worstJumpCentimetres'),
      decodedCentimetres: words('moving atRest'),
      responseMs: words('median worst'),
      skirmish: [each(words('dedicated hosted'), ['alive', { receivedKbits: ROUTES, sentKbits: ROUTES }])],
    },
  ],
} satisfies Record<string, Keys>;

export type BenchmarkName = keyof typeof RELEASED_KEYS;

/** The dotted paths of the keys that `value` lacks. Null stands for "no result", and needs no keys under it. */
export function missingKeys(value: unknown, keys: Keys, prefix = ''): string[] {
  if (value === null) return [];
  if (Array.isArray(value)) return [...new Set(value.flatMap((item) => missingKeys(item, keys, prefix)))];
  return keys
    .flatMap((key): [string, Keys][] => (typeof key === 'string' ? [[key, []]] : Object.entries(key)))
    .flatMap(([name, nested]) => {
      const child = (value as Record<string, unknown>)[name];
      return child === undefined ? [prefix + name] : missingKeys(child, nested, `${prefix}${name}.`);
    });
}

/** Throws if a released key is missing, other than those in `skipped`, which the run was asked to leave out. */
export function assertReleasedKeys(name: BenchmarkName, json: object, skipped: string[] = []): void {
  const missing = missingKeys(json, RELEASED_KEYS[name]).filter((path) => !skipped.includes(path));
  if (missing.length > 0) throw new Error(`The JSON of ${name} lacks released keys: ${missing.join(', ')}`);
}
