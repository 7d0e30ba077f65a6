import { randomBytes } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';

/** The file is one line: this tag, a space and the secret. */
const FORMAT = 'glenhold-secret-1';

export const newSecret = (): string => randomBytes(32).toString('base64url');

function stateFolder(env: NodeJS.ProcessEnv): string {
  if (env.XDG_STATE_HOME) return env.XDG_STATE_HOME;
  if (process.platform === 'win32') return env.LOCALAPPDATA ?? join(homedir(), 'AppData', 'Local');
  return process.platform === 'darwin'
    ? join(homedir(), 'Library', 'Application Support')
    : join(homedir(), '.local', 'state');
}

/** Reads the secret from the user's state folder, creating it on first use, so that seats survive a restart. */
export function loadOrCreateSecret(env: NodeJS.ProcessEnv, warn: (line: string) => void): string {
  const file = join(stateFolder(env), 'glenhold', 'secret');
  try {
    mkdirSync(dirname(file), { recursive: true });
    try {
      writeFileSync(file, `${FORMAT} ${newSecret()}\n`, { flag: 'wx', mode: 0o600 });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
    const [format, secret = ''] = readFileSync(file, 'utf8').trim().split(/\s+/);
    if (format !== FORMAT || secret.length < 32) throw new Error('it is not a Glenhold secret file');
    return secret;
  } catch (error) {
    warn(
      `Cannot use ${file} (${(error as Error).message}). Seats will not survive a restart without --secret.`,
    );
    return newSecret();
  }
}
