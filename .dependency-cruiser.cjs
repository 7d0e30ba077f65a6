// Every arrow between folders. A folder may import itself and what is listed for it, and nothing else of the project.
// Type-only imports count. Tests may import anything, except in the netcode.

const TESTS = '\\.test(ing)?\\.ts$|^shared/testing/';

/** The part of the modes that a page may load. */
const MODES = ['shared/modes/(mode|registry)\\.ts'];
const GAME_DATA = ['shared/(netcode|rules|terrain|state)/', ...MODES];
const REPLICA = [...GAME_DATA, 'shared/(protocol|replica)/'];
const PAGE = [...REPLICA, 'game/(address|settings|shown-match|storage|worker-calls)\\.ts'];

const IMPORTS = {
  'shared/netcode/codec/': [],
  'shared/netcode/transport/': ['shared/netcode/[^/]+$'],
  'shared/netcode/replication/': ['shared/netcode/([^/]+$|codec|transport)'],
  'shared/netcode/(interpolation|migration)/': ['shared/netcode/([^/]+$|codec|transport|replication)'],
  'shared/netcode/prediction/': ['shared/netcode/([^/]+$|codec|replication)'],
  'shared/rules/': ['shared/netcode/'],
  'shared/terrain/': ['shared/(netcode|rules)/'],
  'shared/state/': ['shared/(netcode|rules|terrain)/'],
  'shared/protocol/': GAME_DATA,
  'shared/(sim|bots)/': [...GAME_DATA, 'shared/protocol/commands'],
  'shared/replica/': [...GAME_DATA, 'shared/protocol/'],
  'shared/records/': REPLICA,
  'shared/modes/': [...GAME_DATA, 'shared/(sim|bots)/', 'shared/protocol/commands'],
  'shared/master/': [...REPLICA, 'shared/(sim|bots)/', 'shared/modes/simulations'],

  'game/view/': PAGE,
  'game/audio/': [...PAGE, 'game/view/'],
  'game/lands/': [...PAGE, 'game/(view|audio)/'],
  'game/progress/': PAGE,
  'game/installed-app/': [],
  'game/input/': [...PAGE, 'game/(view|audio)/'],
  'game/records/': [...PAGE, 'shared/records/'],
  'game/session/': [...PAGE, 'shared/(records|master|bots)/', 'game/records/'],
  // The mode registry joins these two: the interface asks it, and a mode is built from the interface's parts.
  'game/(ui|modes)/': [...REPLICA, 'shared/(modes|records)/', 'game/(?!main|boot)'],
  'game/[^/]+$': [...REPLICA, 'game/'],

  'signaling/[^/]+$': ['shared/', 'signaling/'],

  'signaling/addresses/': ['shared/netcode/'],
  'signaling/config/': ['shared/', 'signaling/addresses/'],
  'signaling/store/': ['shared/', 'signaling/config/'],
  'signaling/ice/': ['shared/', 'signaling/(config|addresses)/'],
  'signaling/masters/': ['shared/', 'signaling/(store|config|addresses)/'],
  'signaling/rooms/': ['shared/', 'signaling/(masters|store|config|addresses)/'],
  'signaling/http/': ['shared/', 'signaling/(rooms|masters|store|config|addresses)/'],
  'signaling/sockets/': ['shared/', 'signaling/(http|ice|rooms|store|config|addresses)/'],
  'signaling/cluster/': ['shared/', 'signaling/(sockets|rooms|store|config)/'],
};

const PROJECT = '^(shared|game|signaling|bench|e2e|scripts|compatibility)/';
const forbid = (name, from, to) => ({ name, severity: 'error', from: { pathNot: TESTS, ...from }, to });

module.exports = {
  forbidden: [
    forbid('no-cycles', {}, { circular: true }),
    forbid('imports-resolve', {}, { couldNotResolve: true }),
    ...Object.entries(IMPORTS).map(([folder, allowed]) =>
      forbid(
        `imports-of-${folder}`,
        { path: `^(${folder})` },
        { path: PROJECT, pathNot: ['^$1', ...allowed.map((path) => `^${path}`)] },
      ),
    ),

    forbid('netcode-imports-nothing-else', { path: '^shared/netcode' }, { pathNot: '^shared/netcode' }),
    forbid(
      'netcode-tests-use-no-game',
      { path: '^shared/netcode', pathNot: [] },
      { path: PROJECT, pathNot: '^shared/netcode' },
    ),
    forbid(
      'shared-runs-anywhere',
      { path: '^shared' },
      { path: '^(game|signaling)|node_modules/(three|preact)/' },
    ),
    forbid('no-node-outside-the-server', { path: '^(shared|game)' }, { dependencyTypes: ['core'] }),
    forbid('game-never-imports-the-server', { path: '^game' }, { path: '^signaling' }),
    forbid('server-never-imports-the-game', { path: '^signaling' }, { path: '^game' }),
    forbid('no-test-code-in-the-product', {}, { path: TESTS }),

    // Only the master's Worker loads the simulation.
    forbid(
      'only-a-master-reaches-the-simulation',
      {
        path: '^(game/|shared/(replica|bots|records)/|shared/modes/.*bot)',
        pathNot: [TESTS, 'master\\.worker\\.ts$'],
      },
      { path: '^shared/sim/', reachable: true },
    ),
    forbid(
      'only-a-registry-imports-a-mode',
      { pathNot: [TESTS, '/modes/[^/]+/', '/modes/(registry|simulations)\\.ts$'] },
      { path: '/modes/[^/]+/' },
    ),
    forbid(
      'no-mode-imports-another',
      { path: '/modes/([^/]+)/' },
      { path: '/modes/[^/]+/', pathNot: '/modes/$1/' },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'default'] },
  },
};
