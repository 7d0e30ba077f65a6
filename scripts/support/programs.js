import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/**
 * @param {string[]} names
 * @returns {string | undefined} The first of these programs that is installed.
 */
export function findProgram(...names) {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin', '/sbin'];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** @returns {string | undefined} Undefined if none is installed, in which case Playwright's download is used. */
export const findChromium = () =>
  process.env.CHROMIUM_PATH || findProgram('chromium', 'chromium-browser', 'google-chrome');

/** @returns {string | undefined} */
export const findFirefox = () => findProgram('firefox-esr', 'firefox');

/** @returns {string | undefined} */
export const findRedis = () => findProgram('redis-server', 'valkey-server');
