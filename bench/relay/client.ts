import { connect, type Socket } from 'node:net';

const [TEXT, BINARY, CLOSE] = [1, 2, 8];
/** Not zero, for which `ws` would skip the unmasking that a browser's frames cost it. */
const MASK = 0x5a;
const STAMP_MASK = MASK * 0x01010101;
const TIMEOUT_MS = 10_000;
/** Every socket is read into this, with no stream in between. */
const READ_BUFFER = Buffer.alloc(256 * 1024);

/** One WebSocket frame as a client sends it, of under 64 KiB. */
export function frameOf(content: string | Uint8Array): Buffer {
  const payload = Buffer.from(content).map((byte) => byte ^ MASK);
  const { length } = payload;
  const size = length < 126 ? [0x80 | length] : [0x80 | 126, length >> 8, length & 0xff];
  const opcode = typeof content === 'string' ? TEXT : BINARY;
  return Buffer.concat([Buffer.from([0x80 | opcode, ...size, MASK, MASK, MASK, MASK]), payload]);
}

const PONG = frameOf('3');

/** Each player has an address of its own, as on the internet. Linux answers to all of 127.0.0.0/8. */
function addressOf(player: number): string {
  return `127.${1 + Math.floor(player / 62_500)}.${Math.floor(player / 250) % 250}.${1 + (player % 250)}`;
}

/**
 * A WebSocket client cut down to what the benchmark needs. A real one costs more for each message than the servers
 * do, so on two cores it would be the bottleneck.
 */
export class Client {
  /** What `sendDatagram` writes: whole frames, of which the last four bytes are for the time. */
  datagram: Buffer = Buffer.alloc(0);
  onDatagram: ((stampMicros: number, bytes: number) => void) | null = null;
  readonly opened: Promise<string>;
  private readonly socket: Socket;
  private isUpgraded = false;
  private rest: Buffer | null = null;
  private awaited: { prefix: string; settle(text: string | Error): void } | null = null;

  /** `opened` resolves on the first text that starts with `greeting`. By default, that is the HTTP upgrade. */
  constructor(port: number, player: number, path: string, greeting = 'HTTP') {
    const onread = { buffer: READ_BUFFER, callback: (bytes: number) => this.read(bytes) };
    this.socket = connect({
      host: '127.0.0.1',
      port,
      localAddress: addressOf(player),
      noDelay: true,
      onread,
    });
    this.socket.on('error', (error) => this.awaited?.settle(error));
    this.socket.on('close', () => this.awaited?.settle(new Error('The server closed the socket.')));
    this.opened = this.expectText(greeting);
    const lines = [
      `GET ${path} HTTP/1.1`,
      `Host: 127.0.0.1:${port}`,
      `Origin: http://127.0.0.1:${port}`,
      'Connection: Upgrade',
      'Upgrade: websocket',
      'Sec-WebSocket-Version: 13',
      `Sec-WebSocket-Key: ${Buffer.alloc(16).toString('base64')}`,
    ];
    this.socket.write(`${lines.join('\r\n')}\r\n\r\n`);
  }

  /** Sends a text, and resolves with the rest of the first that comes back with this prefix. */
  request(text: string, prefix: string): Promise<string> {
    this.socket.write(frameOf(text));
    return this.expectText(prefix);
  }

  sendDatagram(stampMicros: number): void {
    // A queued write still refers to the buffer, so it must not be changed.
    if (this.socket.writableLength > 0) this.datagram = Buffer.from(this.datagram);
    this.datagram.writeInt32LE(stampMicros ^ STAMP_MASK, this.datagram.length - 4);
    this.socket.write(this.datagram);
  }

  close(): void {
    this.socket.destroy();
  }

  private expectText(prefix: string): Promise<string> {
    return new Promise((resolve, reject) => {
      const settle = (text: string | Error): void => {
        clearTimeout(timer);
        this.awaited = null;
        if (text instanceof Error) reject(text);
        else resolve(text.slice(prefix.length));
      };
      const timer = setTimeout(settle, TIMEOUT_MS, new Error(`The server never sent "${prefix}".`));
      this.awaited = { prefix, settle };
    });
  }

  private read(count: number): true {
    const bytes = this.rest ? Buffer.concat([this.rest, READ_BUFFER.subarray(0, count)]) : READ_BUFFER;
    const end = this.rest ? bytes.length : count;
    let at = this.isUpgraded ? 0 : this.readUpgrade(bytes.toString('latin1', 0, end));
    while (this.isUpgraded && end - at >= 2) {
      const isLong = bytes[at + 1] === 126;
      const start = at + (isLong ? 4 : 2);
      const next = start + (isLong ? (bytes[at + 2] << 8) | bytes[at + 3] : bytes[at + 1]);
      if (next > end) break;
      const opcode = bytes[at] & 0x0f;
      if (opcode === BINARY) this.onDatagram?.(bytes.readInt32LE(next - 4), next - start);
      else if (opcode === CLOSE) this.close();
      // engine.io's only one-character message is its ping.
      else if (next - start === 1) this.socket.write(PONG);
      else if (this.awaited) this.readText(bytes.toString('utf8', start, next));
      at = next;
    }
    this.rest = at < end ? Buffer.from(bytes.subarray(at, end)) : null;
    return true;
  }

  /** Returns how many bytes it has used. */
  private readUpgrade(text: string): number {
    const end = text.indexOf('\r\n\r\n');
    if (end < 0) return 0;
    this.isUpgraded = text.startsWith('HTTP/1.1 101');
    if (this.isUpgraded) this.readText(text);
    else this.awaited?.settle(new Error(`The server refused: ${text.split('\r')[0]}`));
    return end + 4;
  }

  private readText(text: string): void {
    if (this.awaited && text.startsWith(this.awaited.prefix)) this.awaited.settle(text);
  }
}
