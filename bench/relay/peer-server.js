// The relays to compare with. None checks or limits anything.
import { createServer } from 'node:http';

/** @typedef {import('node:http').Server} HttpServer */

/**
 * socket.io as its tutorial has it: the stock parser, and a broadcast to a room.
 * @param {HttpServer} http
 * @returns {Promise<void>}
 */
async function plainSocketIo(http) {
  const { Server } = await import('socket.io');
  new Server(http, { transports: ['websocket'] }).on('connection', (socket) => {
    const room = String(socket.handshake.auth.room);
    void socket.join(room);
    socket.on('datagram', (bytes) => socket.to(room).emit('datagram', bytes));
  });
}

/**
 * socket.io with a custom parser, as its tuning guide advises for binary data: a message is one WebSocket frame, as
 * Glenhold's is. It goes straight to the other socket.
 * @param {HttpServer} http
 * @returns {Promise<void>}
 */
async function tunedSocketIo(http) {
  const { Server } = await import('socket.io');
  const stock = await import('socket.io-parser');
  class Encoder extends stock.Encoder {
    /**
     * @override
     * @param {import('socket.io-parser').Packet} packet
     * @returns {unknown[]}
     */
    encode(packet) {
      const data = /** @type {unknown[]} */ (packet.data);
      return packet.type === stock.PacketType.EVENT ? [data[1]] : super.encode(packet);
    }
  }
  class Decoder extends stock.Decoder {
    /**
     * @override
     * @param {unknown} frame
     * @returns {void}
     */
    add(frame) {
      if (typeof frame === 'string') super.add(frame);
      else
        this.emitReserved('decoded', { type: stock.PacketType.EVENT, nsp: '/', data: ['datagram', frame] });
    }
  }
  /** @type {Map<unknown, import('socket.io').Socket>} */
  const waiting = new Map();
  new Server(http, { transports: ['websocket'], parser: { Encoder, Decoder } }).on('connection', (socket) => {
    const room = String(socket.handshake.auth.room);
    const other = waiting.get(room);
    if (!other) return void waiting.set(room, socket);
    waiting.delete(room);
    socket.on('datagram', (bytes) => other.emit('datagram', bytes));
    other.on('datagram', (bytes) => socket.emit('datagram', bytes));
  });
}

/**
 * @param {HttpServer} http
 * @returns {Promise<void>}
 */
async function bareWs(http) {
  const { WebSocketServer } = await import('ws');
  /** @type {Map<string | undefined, import('ws').WebSocket>} */
  const waiting = new Map();
  new WebSocketServer({ server: http }).on('connection', (socket, { url }) => {
    socket.on('error', () => undefined);
    const other = waiting.get(url);
    if (!other) return void waiting.set(url, socket);
    waiting.delete(url);
    socket.on('message', (bytes) => other.send(bytes));
    other.on('message', (bytes) => socket.send(bytes));
  });
}

/** @type {Record<string, (http: HttpServer) => Promise<void>>} */
const PEERS = { plainSocketIo, tunedSocketIo, bareWs };
const server = createServer();
await PEERS[process.argv[2]](server);
server.listen(0, '127.0.0.1', () => {
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  console.log(`Local: http://127.0.0.1:${port}/`);
});
