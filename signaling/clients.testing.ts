import { pino } from 'pino';
import { io } from 'socket.io-client';
import { expect, onTestFinished, vi } from 'vitest';
import { DEFAULT_SETTINGS } from '../shared/modes/registry.ts';
import { socketParser } from '../shared/protocol/socket-parser.ts';
import { readOptions } from './config/options.ts';
import { collectProcessMetrics } from './http/metrics.ts';
import { startServer } from './server.ts';

export const settings = DEFAULT_SETTINGS;
export const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 5 });

const processMetrics = collectProcessMetrics();

export async function serve({ flags = [], transport = 'websocket', ...options } = {}) {
  const [warnings, logged] = [[], []];
  const write = (line) =>
    logged.push(line) &&
    JSON.parse(line).level === 40 &&
    !JSON.parse(line).reason &&
    warnings.push(JSON.parse(line).msg);
  const pages = () => (_, response) => response.end('the game');
  const defaults = {
    port: 0,
    host: '127.0.0.1',
    turn: { port: 0 },
    webRtcPort: null,
    secret: 'a',
    wireVersion: 'v',
    pages,
  };
  const server = await startServer({
    ...readOptions(flags, {}),
    ...defaults,
    processMetrics,
    log: pino({}, { write }),
    ...options,
  });
  onTestFinished(() => server.close());
  let pageCount = 0;

  function connect(version = 'v', extraHeaders = {}) {
    const options = { transports: [transport], parser: socketParser, reconnection: false, forceNew: true };
    const socket = io(server.addresses[0], { ...options, auth: { version }, extraHeaders });
    onTestFinished(() => void socket.disconnect());
    const client = { socket, page: ++pageCount + server.port * 10, room: null, received: [], answers: true };
    socket.on('room', (room, seat) => Object.assign(client, { room, seat }));
    socket.on('password', (password) => (client.password = password));
    socket.on('ping', (answer) => client.answers && answer({ hearsMaster: client.hearsMaster }));
    for (const name of [
      'signal',
      'replaced',
      'kicked',
      'said',
      'closed',
      'lobbyError',
      'connectionError',
      'claimDeferred',
    ])
      socket.on(name, (it) => client.received.push([name, it]));
    socket.on('datagram', (frame) => client.received.push(['datagram', [...frame]]));
    client.ask = (name, request = {}) => socket.emitWithAck(name, request);
    return client;
  }
  async function enter(name, request) {
    const client = connect();
    const entry = await client.ask(name, { name: '', page: client.page, ...request });
    return Object.assign(client, { entry });
  }
  const host = (request) => enter('host', { settings, ...request });
  const join = (code, request) => enter('join', { code, seats: [], ticket: null, ...request });
  async function match() {
    const a = await host();
    const b = await join(a.room.code);
    await b.ask('ready', { ready: true });
    await a.ask('start');
    await until(() => expect(b.room.epoch).toBe(1));
    return [a, b];
  }
  const health = async () => (await fetch(`${server.addresses[0]}healthz`)).json();
  const metric = async (name) =>
    Number(
      (await (await fetch(`${server.addresses[0]}metrics`)).text())
        .split('\n')
        .find((line) => line.startsWith(`${name} `))
        ?.split(' ')[1] ?? 0,
    );
  return { server, logged, metric, warnings, connect, host, join, match, health };
}

export const seatOf = ({ entry }, insist = false) => ({ seats: [{ token: entry.token, insist }] });
