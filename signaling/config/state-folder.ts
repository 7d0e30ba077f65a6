import { homedir } from 'node:os';
import { join } from 'node:path';

function userStateFolder(env: NodeJS.ProcessEnv): string {
  if (env.XDG_STATE_HOME) return env.XDG_STATE_HOME;
  if (process.platform === 'win32') return env.LOCALAPPDATA ?? join(homedir(), 'AppData', 'Local');
  return process.platform === 'darwin'
    ? join(homedir(), 'Library', 'Application Support')
    : join(homedir(), '.local', 'state');
}

/** The path of something that the server keeps between runs. */
export const inStateFolder = (env: NodeJS.ProcessEnv, name: string): string =>
  join(userStateFolder(env), 'glenhold', name);
