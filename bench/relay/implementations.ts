import { DEFAULT_SETTINGS } from '../../shared/modes/registry.ts';
import type { JoinReply } from '../../shared/protocol/room-events.ts';
import type { Requests } from '../../shared/protocol/room-requests.ts';
import { Client, frameOf } from './client.ts';

// Filled in by the build; see vite.config.ts.
declare const WIRE_VERSION: string;

export const MESSAGE_BYTES = 300;

export type Pair = [Client, Client];

export interface Implementation {
  title: string;
  /** For `node`. It must print its address as `glenhold` does. */
  args: string[];
  /** Two players who can reach each other. `room` is a new number each time. */
  openRoom(port: number, room: number): Promise<Pair>;
}

const playersOf = (room: number): number[] => [2 * room, 2 * room + 1];

const messageTo = (seat: number): Buffer => frameOf(Buffer.alloc(MESSAGE_BYTES, seat));

async function connectSocketIo(port: number, player: number, auth: object): Promise<Client> {
  const client = new Client(port, player, '/socket.io/?EIO=4&transport=websocket', '0');
  await client.opened;
  const answer = await client.request(`40${JSON.stringify(auth)}`, '4');
  if (!answer.startsWith('0')) throw new Error(`The server refused: ${answer}`);
  return client;
}

async function request<Name extends keyof Requests>(
  client: Client,
  name: Name,
  payload: Requests[Name],
): Promise<JoinReply | null> {
  const answer = await client.request(`421${JSON.stringify([name, payload])}`, '431');
  const [entry = null] = JSON.parse(answer) as (JoinReply | null)[];
  if (entry && 'error' in entry) throw new Error(`The server denied "${name}": ${entry.error}`);
  return entry;
}

/** The built command, with every limit at its default. */
export const glenhold: Implementation = {
  title: 'Glenhold',
  args: [
    'dist/server/glenhold.js',
    '--host=127.0.0.1',
    '--port=0',
    '--turn-port=0',
    '--no-webrtc',
    '--secret=only for a benchmark',
  ],
  async openRoom(port, room) {
    const [host, guest] = await Promise.all(
      playersOf(room).map((player) => connectSocketIo(port, player, { version: WIRE_VERSION })),
    );
    const entry = await request(host, 'host', { name: 'Ailsa', page: 2 * room, settings: DEFAULT_SETTINGS });
    const code = entry && 'room' in entry ? entry.room.code : '';
    const page = 2 * room + 1;
    await request(guest, 'join', { name: 'Brodie', page, code, seats: [], ticket: null, password: '' });
    await request(guest, 'ready', { ready: true });
    await request(host, 'start', {});
    [host.datagram, guest.datagram] = [messageTo(1), messageTo(0)];
    return [host, guest];
  },
};

/** Both players give up their seats, which closes one of Glenhold's rooms. */
export async function leave([host, guest]: Pair): Promise<void> {
  for (const client of [guest, host]) {
    await request(client, 'leave', {});
    client.close();
  }
}

export const plainSocketIo: Implementation = {
  title: 'Plain socket.io',
  args: ['bench/relay/peer-server.js', 'plainSocketIo'],
  async openRoom(port, room) {
    const [host, guest] = await Promise.all(
      playersOf(room).map((player) => connectSocketIo(port, player, { room })),
    );
    // The stock parser announces bytes in a frame of their own. Sending both in one write spares the server a read.
    const notice = frameOf('451-["datagram",{"_placeholder":true,"num":0}]');
    [host.datagram, guest.datagram] = [1, 0].map((seat) => Buffer.concat([notice, messageTo(seat)]));
    return [host, guest];
  },
};

export const tunedSocketIo: Implementation = {
  title: 'Tuned socket.io',
  args: ['bench/relay/peer-server.js', 'tunedSocketIo'],
  async openRoom(port, room) {
    const [host, guest] = await Promise.all(
      playersOf(room).map((player) => connectSocketIo(port, player, { room })),
    );
    [host.datagram, guest.datagram] = [messageTo(1), messageTo(0)];
    return [host, guest];
  },
};

export const bareWs: Implementation = {
  title: 'Bare ws',
  args: ['bench/relay/peer-server.js', 'bareWs'],
  async openRoom(port, room) {
    const [host, guest] = playersOf(room).map((player) => new Client(port, player, `/${room}`));
    await Promise.all([host.opened, guest.opened]);
    [host.datagram, guest.datagram] = [messageTo(1), messageTo(0)];
    return [host, guest];
  },
};
