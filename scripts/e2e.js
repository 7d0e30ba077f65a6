import { spawnSync } from 'node:child_process';
import { findChromium, findProgram } from './support/programs.js';
import { canMakeNamespaces } from './support/requirements.js';
import { build, install, run } from './support/set-up.js';

/** @returns {void} */
function installBrowser() {
  console.log('No Chromium is on PATH or in CHROMIUM_PATH. Installing one...');
  const isInstalledByApt = process.getuid?.() === 0 && findProgram('apt-get') && installWithApt();
  if (!isInstalledByApt) run('playwright', ['install', 'chromium']);
}

/** @returns {boolean} */
function installWithApt() {
  const script =
    'apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium iproute2';
  return spawnSync('sh', ['-c', script], { stdio: 'inherit' }).status === 0;
}

install();
await build();
if (!findChromium()) installBrowser();

// WebRTC probes every interface that it finds. In a namespace of its own, there is only loopback to find.
const test = ['playwright', 'test', ...process.argv.slice(2)];
if (canMakeNamespaces()) {
  process.env.IN_OWN_NAMESPACE = '1';
  run('unshare', ['--net', 'sh', '-c', `${findProgram('ip')} link set lo up && exec "$@"`, 'sh', ...test]);
} else {
  run(test[0], test.slice(1));
}
