const forbid = (name, from, to) => ({ name, severity: 'error', from: { path: from }, to });

module.exports = {
  forbidden: [
    forbid('no-cycles', '', { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    forbid('imports-resolve', '', { couldNotResolve: true }),
    forbid('shared-stands-alone', '^shared', { path: '^(game|signaling)|node_modules/(three|preact)/' }),
    forbid('no-node-outside-the-server', '^(shared|game)', { dependencyTypes: ['core'] }),
    forbid('game-never-imports-the-server', '^game', { path: '^signaling' }),
    forbid('server-never-imports-the-game', '^signaling', { path: '^game' }),
    forbid('pictures-never-reach-the-world', '^(shared/(replica|bots)|game/(view|input|ui))', {
      path: '^shared/sim',
      reachable: true,
    }),
    forbid('sim-knows-nothing-of-net', '^shared/sim', { path: '^shared/(net|master|replica|bots)' }),
    forbid('net-knows-nothing-of-the-game', '^shared/net', { path: '^shared', pathNot: '^shared/net' }),
    forbid('rules-and-terrain-come-first', '^shared/(rules|terrain)', {
      path: '^shared',
      pathNot: '^shared/(rules|terrain)',
    }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test(ing)?\\.ts$' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'default'] },
  },
};
