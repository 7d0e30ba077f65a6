import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { expect, test } from '@playwright/test';
import { GameServer } from './support/server.ts';

const read = (path) => readFileSync(path, 'utf8');
const distinct = (items) => [...new Set(items)].sort();

function glenhold(args, variables = {}) {
  const env = { GLENHOLD_HOST: '127.0.0.1', GLENHOLD_SECRET: 'only for tests', ...variables };
  const options = { env, encoding: 'utf8', timeout: 60_000 };
  return spawnSync(process.execPath, ['dist/server/glenhold.js', ...args], options);
}

test('--help explains exactly the flags that the reference lists, and the samples use no others', () => {
  const { status, stdout } = glenhold(['--help']);
  const explained = distinct(stdout.match(/(?<=^ {2})--[a-z-]+(?=.* \w+ \w+)/gm));
  const firstColumn = read('docs/reference.md').match(/^\| `--[^|]*/gm);
  expect(status).toBe(0);
  expect(distinct(firstColumn.join().match(/--[a-z-]+/g))).toEqual(explained);

  const variables = explained.map((flag) => `GLENHOLD${flag.slice(1).replaceAll('-', '_').toUpperCase()}`);
  for (const sample of ['Dockerfile', 'compose.yaml', 'deploy/glenhold.service'])
    expect(variables).toEqual(expect.arrayContaining(read(sample).match(/GLENHOLD_\w+/g)));
});

test('a bad value or a taken port gets one line and a failing exit', async () => {
  const other = await new GameServer().start();
  const { port } = new URL(other.url);
  const outcomes = [
    [glenhold(['--port', port]), `Port ${port} is taken`],
    [glenhold(['--port', 'three\nthousand']), '--port must be a number'],
    [glenhold([], { GLENHOLD_TURN_PORT: '70000' }), '--turn-port must be a number'],
    [glenhold(['--colour']), 'See --help'],
  ];
  await other.kill();
  for (const [{ status, stdout, stderr }, words] of outcomes) {
    expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
    expect(stderr).toMatch(/^glenhold: .*\n$/);
    expect(stderr).toContain(words);
  }
});

// `npm run check-package` goes on to install it, which needs the registry.
test('the package holds the build, the samples and the licences, and depends on just what it imports', () => {
  const listing = execFileSync('npm', ['pack', '--dry-run', '--json', '--ignore-scripts'], {
    encoding: 'utf8',
  });
  const files = JSON.parse(listing)[0].files.map(({ path }) => path);
  const isNeeded =
    /^(dist\/game\/.*\.(html|js|css|svg|jpg|png|webmanifest|woff2?|txt)(\.gz|\.br)?|dist\/server\/.*\.js|deploy\/.*)$/;
  expect(files.filter((path) => !isNeeded.test(path)).sort()).toEqual([
    'LICENSE',
    'README.md',
    'package.json',
  ]);
  expect(files).toEqual(
    expect.arrayContaining(['dist/server/master.thread.js', 'dist/game/licences.txt', 'deploy/nginx.conf']),
  );

  const licences = read('dist/game/licences.txt');
  for (const name of [
    '@fontsource/almendra',
    '@fontsource/nunito',
    'three',
    'preact',
    'simplex-noise',
    'buffer',
  ])
    expect(licences).toContain(`== ${name} `);
  expect(licences).toContain('SIL OPEN FONT LICENSE');

  const server = readdirSync('dist/server', { recursive: true }).filter((name) => name.endsWith('.js'));
  const imported = server
    .flatMap((name) => [
      ...read(`dist/server/${name}`).matchAll(/(?:^import .*|\bimport\()"((?:@[^/]+\/)?\w[^"/]*)/gm),
    ])
    .map(([, name]) => name)
    .filter((name) => !isBuiltin(name));
  // The server uses private parts of these, so an install must get the versions that were tested.
  const { dependencies, optionalDependencies } = JSON.parse(read('package.json'));
  for (const name of ['socket.io', 'socket.io-parser', 'engine.io'])
    expect(dependencies[name]).toMatch(/^[\d.]+$/);
  expect(distinct([...imported, 'engine.io'])).toEqual(
    Object.keys({ ...dependencies, ...optionalDependencies }).sort(),
  );
});
