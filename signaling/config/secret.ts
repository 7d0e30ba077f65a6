import { randomBytes, randomUUID } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { inStateFolder } from './state-folder.ts';

/** The file is one line: this tag, a space and the secret. */
const FORMAT = 'glenhold-secret-1';
const MIN_SECRET_LENGTH = 32;

export const newSecret = (): string => randomBytes(32).toString('base64url');

/** The file appears whole or not at all, and of two servers that start at once, one wins. */
function createUnlessPresent(file: string): void {
  if (existsSync(file)) return;
  mkdirSync(dirname(file), { recursive: true });
  const draft = `${file}.${randomUUID()}`;
  writeFileSync(draft, `${FORMAT} ${newSecret()}\n`, { mode: 0o600, flush: true });
  try {
    linkSync(draft, file);
  } catch {
    // Some file systems have no hard links.
    if (!existsSync(file)) renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** What is wrong with a file's text, if anything. */
function damageIn(text: string): string | null {
  const [format, secret = ''] = text.split(/\s+/);
  if (format === FORMAT && secret.length >= MIN_SECRET_LENGTH) return null;
  if (text === '') return 'is empty';
  if (FORMAT.startsWith(format)) return 'is cut off';
  throw new Error(
    format.startsWith('glenhold-secret-')
      ? 'a newer Glenhold wrote it'
      : `it is not UTF-8 text that starts with ${FORMAT}`,
  );
}

/**
 * Reads the secret from the user's state folder, creating it on first use, so that seats survive a restart. A file
 * that an interrupted write has damaged is replaced. Any other file that cannot be used is left as it is.
 */
export function loadOrCreateSecret(env: NodeJS.ProcessEnv, warn: (line: string) => void): string {
  const file = inStateFolder(env, 'secret');
  const read = (): string => {
    createUnlessPresent(file);
    // A power cut can leave a file of the right length, filled with zeros.
    return readFileSync(file, 'utf8').replace(/\0+$/, '').trim();
  };
  try {
    const damage = damageIn(read());
    if (damage) {
      renameSync(file, `${file}.damaged`);
      warn(
        `${file} ${damage}. It is now secret.damaged, and a new secret has been made. Seats from before are lost.`,
      );
    }
    return read().split(/\s+/)[1];
  } catch (error) {
    warn(
      `Cannot use ${file} (${(error as Error).message}). Seats will not survive a restart until it is mended or deleted, or --secret is given.`,
    );
    return newSecret();
  }
}
