import { execFileSync, type ChildProcess } from 'node:child_process';
import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram } from '../../scripts/support/programs.js';
import { endProcess, freePorts, startProcess } from './server.ts';

/** Browsers find any name under localhost on loopback, and the game takes it for a public one. */
const NAME = 'glen.localhost';

/** The system's nginx on the two samples in deploy/, with one worker, and with other names, paths and ports. */
export class Nginx {
  origin = '';
  plainOrigin = '';
  private readonly folder = mkdtempSync(join(tmpdir(), 'glenhold-nginx-'));
  private child: ChildProcess | null = null;

  async start(...gameUrls: string[]): Promise<void> {
    const { folder } = this;
    const [plain, secure] = await freePorts(2);
    this.plainOrigin = `http://${NAME}:${plain}`;
    this.origin = `https://${NAME}:${secure}`;
    // Started by root, its workers are another user.
    chmodSync(folder, 0o755);
    const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=${NAME}`;
    const files = ['-keyout', 'privkey.pem', '-out', 'fullchain.pem'];
    execFileSync('openssl', [...request.split(' '), ...files], { cwd: folder, stdio: 'ignore' });

    const sample = readFileSync('deploy/nginx.conf', 'utf8')
      .replaceAll('/etc/letsencrypt/live/game.example.org', folder)
      .replaceAll('game.example.org', NAME)
      .replace('server 127.0.0.1:3000;', gameUrls.map((url) => `server ${new URL(url).host};`).join(' '))
      // Not every machine has IPv6, so those two lines get a socket each.
      .replace(/listen \[::\]:(\d+)/g, `listen unix:${folder}/$1`)
      .replace('https://$host', `https://$host:${secure}`)
      .replace('listen 80', `listen 127.0.0.1:${plain}`)
      .replace('listen 443', `listen 127.0.0.1:${secure}`);
    writeFileSync(join(folder, 'glenhold.conf'), sample);
    const spools = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
      (name) => `${name}_temp_path ${name};`,
    );
    const main = readFileSync('deploy/nginx-main.conf', 'utf8')
      .replace(/^user .*/m, 'daemon off;')
      .replace('/run/', '')
      .replace('/var/log/nginx/error.log', 'stderr notice')
      .replace('processes auto', 'processes 1')
      .replace(
        /access_log .*/,
        `log_format brief '$status $request_uri'; access_log access.log brief; ${spools.join(' ')}`,
      )
      .replace('/etc/nginx/conf.d/*', 'glenhold');
    writeFileSync(join(folder, 'nginx.conf'), main);
    const command = [findProgram('nginx') ?? 'nginx', '-p', folder, '-c', 'nginx.conf', '-e', 'stderr'];
    this.child = (await startProcess(command, /start worker process /)).child;
  }

  /** The status and address of each request that has ended. A WebSocket's ends when it closes. */
  requests(): string[] {
    return readFileSync(join(this.folder, 'access.log'), 'utf8').split('\n').filter(Boolean);
  }

  async stop(): Promise<void> {
    // Killed outright, it would leave its workers behind.
    if (this.child) await endProcess(this.child, 'SIGTERM');
    rmSync(this.folder, { recursive: true });
  }
}
