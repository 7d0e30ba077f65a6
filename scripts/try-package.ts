import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { io, type Socket } from 'socket.io-client';
import { launchChromium } from '../e2e/support/chromium.ts';
import { newProfile, openTab } from '../e2e/support/player.ts';
import { endProcess, startProcess } from '../e2e/support/server.ts';
import { DEFAULT_SETTINGS } from '../shared/modes/registry.ts';
import type { Admission } from '../shared/protocol/room-events.ts';
import { SERVER_SEAT } from '../shared/protocol/room-state.ts';
import { socketParser } from '../shared/protocol/socket-parser.ts';
import { readManifest, type Manifest } from './support/fingerprints.js';

// Installs the project as an operator would, from a tarball and from git, and plays on what was installed.

// Filled in by the build; see vite.config.ts.
declare const VERSION: string;
declare const WIRE_VERSION: string;

const TIMEOUT_MS = 30_000;
const FLAGS = [
  '--host=127.0.0.1',
  '--port=0',
  '--turn-port=0',
  '--webrtc-port=0',
  '--secret=only for this check',
];

const tempFolder = mkdtempSync(join(tmpdir(), 'glenhold-package-'));
// The variables that `npm run` sets would point back to this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name)),
);
const run = (cwd: string, command: string, ...args: string[]): string =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

/** The working tree as a repository of its own, with nothing installed or built. */
function freshClone(): string {
  const clone = join(tempFolder, 'clone');
  const files = run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((each) => existsSync(each))) cpSync(file, join(clone, file));
  const git = (...args: string[]): string =>
    run(clone, 'git', '-c', 'user.name=x', '-c', 'user.email=x', ...args);
  git('init', '--quiet');
  git('add', '.');
  git('commit', '--quiet', '--no-gpg-sign', '--message', 'The working tree');
  return clone;
}

/** Checks that no development-only package was installed. Returns the number of packages. */
function checkDependencies(site: string): number {
  const locked = (folder: string): [string, Manifest][] =>
    Object.entries(readManifest(join(folder, 'package-lock.json')).packages ?? {}).map(([path, entry]) => [
      path.replace(/.*node_modules\//, ''),
      entry,
    ]);
  const here = locked('.');
  const isForDevelopment = (name: string): boolean =>
    here.some(([each]) => each === name) && here.every(([each, { dev }]) => each !== name || dev);
  const installed = locked(site).flatMap(([name]) => name || []);
  assert.ok(isForDevelopment('three') && isForDevelopment('vite') && installed.includes('socket.io'));
  assert.deepEqual(installed.filter(isForDevelopment), []);
  return installed.length;
}

/** Fetches the page, and every file that it or its scripts and styles refer to. */
async function fetchGame(url: string): Promise<number> {
  const found = new Set([url, `${url}licences.txt`, `${url}healthz`, `${url}rooms`]);
  for (const address of found) {
    const response = await fetch(address);
    assert.equal(response.status, 200, address);
    for (const [name] of (await response.text()).matchAll(/[\w.-]+-[\w-]{8}\.(js|css|woff2|svg)\b/g))
      found.add(`${url}assets/${name}`);
  }
  for (const kind of [/worker.*\.js$/, /\.css$/, /\.woff2$/])
    assert.ok([...found].some((it) => kind.test(it)));
  return found.size;
}

const next = <Value>(socket: Socket, event: string): Promise<Value> =>
  new Promise((resolve, reject) => {
    socket.once(event, resolve).once('connect_error', reject);
    setTimeout(() => reject(new Error(`No "${event}" came.`)), TIMEOUT_MS).unref();
  });

/** Starts a match of two, and returns the first frame that reaches the guest. */
async function firstFrame(url: string, isDedicated: boolean): Promise<Uint8Array> {
  const options = {
    transports: ['websocket'],
    parser: socketParser,
    forceNew: true,
    ackTimeout: TIMEOUT_MS,
  };
  const [host, guest] = [0, 1].map(() => io(url, { ...options, auth: { version: WIRE_VERSION } }));
  try {
    await Promise.all([next(host, 'connect'), next(guest, 'connect')]);
    const hosting = { name: 'Ailsa', page: 1, settings: DEFAULT_SETTINGS, isDedicated };
    const { room } = (await host.emitWithAck('host', hosting)) as Admission;
    await guest.emitWithAck('join', { name: 'Brodie', page: 2, code: room.code, seats: [], ticket: null });
    await guest.emitWithAck('ready', { ready: true });
    const frame = next<Uint8Array>(guest, 'datagram');
    await host.emitWithAck('start', {});
    if (!isDedicated) host.emit('datagram', Uint8Array.of(1, 7));
    return await frame;
  } finally {
    for (const socket of [host, guest]) socket.disconnect();
  }
}

/** Plays a mission in a land that is fetched late, in 3D, until the first of the horde has fallen. */
async function playMission(url: string): Promise<void> {
  const browser = await launchChromium();
  try {
    const player = await openTab(await newProfile(browser), `${url}?host=tour&mission=4&quality=low`);
    await player.button('Start match').click();
    await player.playing();
    for (const key of ['Equal', 'Equal', 'KeyN']) await player.page.keyboard.press(key);
    await player.until(({ match, drawCalls }) => match !== null && match.kills > 0 && drawCalls > 0);
    assert.deepEqual(player.errors, []);
  } finally {
    await browser.close();
  }
}

async function tryInstall(title: string, ...source: string[]): Promise<void> {
  console.log(`\n== From ${title}`);
  const site = mkdtempSync(join(tempFolder, 'site-'));
  writeFileSync(join(site, 'package.json'), '{}');
  run(site, 'npm', 'install', '--no-audit', '--no-fund', ...source);
  console.log(`It installs ${checkDependencies(site)} packages, and none that is only for development.`);
  assert.equal(run(site, 'npx', '--no', '--', 'glenhold', '--version').trim(), VERSION);

  // This is what npx runs. Started directly, it can also be stopped directly.
  const command = join(site, 'node_modules/.bin/glenhold');
  const { child, output } = await startProcess([command, ...FLAGS], /Local:.*\n/);
  try {
    const url = /Local: +(\S+)/.exec(output)?.[1] ?? '';
    console.log(`It serves all ${await fetchGame(url)} files and routes.`);
    assert.deepEqual([...(await firstFrame(url, false))], [0, 7]);
    assert.equal((await firstFrame(url, true))[0], SERVER_SEAT);
    console.log("It relays, and a dedicated master's thread sends packets.");
    await playMission(url);
    console.log('A mission plays in Chromium.');
  } finally {
    await endProcess(child);
  }
}

/** As hosting services do: build, remove the development packages, and only then start. */
async function tryPruned(clone: string): Promise<void> {
  console.log('\n== From a pruned checkout');
  run(clone, 'npm', 'run', 'build');
  run(clone, 'npm', 'prune', '--omit=dev', '--no-audit', '--no-fund');
  const { child, output } = await startProcess(
    [process.execPath, join(clone, 'scripts/start.js'), ...FLAGS],
    /Local:.*\n/,
  );
  await endProcess(child);
  assert.doesNotMatch(output, /Installing|Building/);
  console.log('It starts without installing or building.');
}

try {
  console.log(`Node ${process.version}, npm ${run(tempFolder, 'npm', '--version').trim()}`);
  const clone = freshClone();
  await tryInstall('a git URL', '--allow-git=root', `git+${pathToFileURL(clone).href}`);
  mkdirSync(join(tempFolder, 'packed'));
  run(clone, 'npm', 'pack', '--loglevel=warn', '--pack-destination', join(tempFolder, 'packed'));
  await tryPruned(clone);
  // Deletes the checkout, so that the package fails if it still depends on it.
  rmSync(clone, { recursive: true });
  await tryInstall('npm pack', join(tempFolder, 'packed', `glenhold-${VERSION}.tgz`));
} finally {
  rmSync(tempFolder, { recursive: true });
}
