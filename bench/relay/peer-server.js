// The two relays to compare with, as their manuals would have them. Neither checks or limits anything.
import { createServer } from 'node:http';

const http = createServer();

if (process.argv[2] === 'socket.io') {
  const { Server } = await import('socket.io');
  new Server(http, { transports: ['websocket'] }).on('connection', (socket) => {
    const room = String(socket.handshake.auth.room);
    void socket.join(room);
    socket.on('datagram', (bytes) => socket.to(room).emit('datagram', bytes));
  });
} else {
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

http.listen(0, '127.0.0.1', () => {
  const { port } = /** @type {import('node:net').AddressInfo} */ (http.address());
  console.log(`Local: http://127.0.0.1:${port}/`);
});
