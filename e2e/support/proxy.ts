import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { connect, type AddressInfo, type Socket } from 'node:net';
import { pipeline } from 'node:stream';

/** An HTTP proxy in front of one server, which a test can set against WebSockets or cut off. */
export class HttpProxy {
  url = '';
  webSockets: 'pass' | 'refuse' | 'hang' = 'pass';
  private isCut = false;
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer();

  async start(target: string): Promise<this> {
    const { hostname: host, port } = new URL(target);
    const ignore = (): void => undefined;
    this.server.on('connection', (socket) => {
      if (this.isCut) return void socket.destroy();
      this.sockets.add(socket.on('error', ignore).on('close', () => this.sockets.delete(socket)));
    });
    this.server.on('request', (incoming, response) => {
      const { method, url: path, headers } = incoming;
      const outgoing = request({ host, port, method, path, headers }, (answer) =>
        pipeline(answer, response.writeHead(answer.statusCode ?? 502, answer.headers), ignore),
      );
      incoming.pipe(outgoing.on('error', () => response.destroy()));
      response.on('close', () => response.writableFinished || outgoing.destroy());
    });
    this.server.on('upgrade', ({ url, headers }, socket) => {
      if (this.webSockets === 'refuse') socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
      if (this.webSockets !== 'pass') return;
      const upstream = connect(Number(port), host);
      const lines = Object.entries(headers).map(([name, value]) => `${name}: ${String(value)}\r\n`);
      upstream.write(`GET ${url} HTTP/1.1\r\n${lines.join('')}\r\n`);
      pipeline(socket, upstream, socket, ignore);
    });
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/`;
    return this;
  }

  /** Closes every connection, and each new one until `mend`. */
  cut(): void {
    this.isCut = true;
    for (const socket of this.sockets) socket.destroy();
  }

  mend(): void {
    this.isCut = false;
  }

  close(): void {
    this.cut();
    this.server.close();
  }
}
