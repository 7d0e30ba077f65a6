import { createHash, createHmac, randomBytes } from 'node:crypto';
import { createSocket } from 'node:dgram';

export interface Peer {
  ip: string;
  port: number;
}
type Attribute = [type: number, value: Buffer];

const COOKIE = Buffer.from('2112a442', 'hex');
const Method = {
  allocate: 0x003,
  refresh: 0x004,
  send: 0x016,
  data: 0x017,
  permit: 0x008,
  bind: 0x009,
  connect: 0x00a,
};
const Type = {
  username: 6,
  integrity: 8,
  error: 9,
  channel: 12,
  lifetime: 13,
  peer: 18,
  data: 19,
  realm: 20,
  nonce: 21,
  relayed: 22,
  transport: 25,
};

const words = (...values: number[]): Buffer =>
  Buffer.from(values.flatMap((value) => [value >> 8, value & 255]));
const masked = (bytes: Uint8Array | number[]): Buffer =>
  Buffer.from([...bytes].map((byte, index) => byte ^ COOKIE[index]));
const peerAttribute = ({ ip, port }: Peer): Attribute => [
  Type.peer,
  Buffer.concat([words(1), masked(words(port)), masked(ip.split('.').map(Number))]),
];

function attributesIn(message: Buffer): Map<number, Buffer> {
  const found = new Map<number, Buffer>();
  for (let at = 20; at < message.length; at += 4 + Math.ceil(message.readUInt16BE(at + 2) / 4) * 4) {
    found.set(message.readUInt16BE(at), message.subarray(at + 4, at + 4 + message.readUInt16BE(at + 2)));
  }
  return found;
}

/** As much of RFC 8656 as it takes to see what a TURN server allows. Requests return 0, or the error's code. */
export class TurnClient {
  relayed: Peer = { ip: '', port: 0 };
  readonly received: Buffer[] = [];
  private readonly socket = createSocket('udp4');
  private answer: ((attributes: Map<number, Buffer>) => void) | null = null;
  private nonce: Buffer | undefined;

  constructor(
    private readonly port: number,
    private readonly username: string,
    private readonly credential: string,
  ) {
    this.socket.on('message', (message) => {
      if (message[0] >= 0x40) this.received.push(message.subarray(4));
      else if (message.readUInt16BE(0) !== Method.data) this.answer?.(attributesIn(message));
      else this.received.push(attributesIn(message).get(Type.data) ?? Buffer.alloc(0));
    });
  }

  async allocate(): Promise<number> {
    const udp: Attribute = [Type.transport, Buffer.of(17, 0, 0, 0)];
    await this.request(Method.allocate, udp);
    return this.request(Method.allocate, udp);
  }

  refresh(seconds: number): Promise<number> {
    return this.request(Method.refresh, [Type.lifetime, words(0, seconds)]);
  }

  permit(peer: Peer): Promise<number> {
    return this.request(Method.permit, peerAttribute(peer));
  }

  bind(channel: number, peer: Peer): Promise<number> {
    return this.request(Method.bind, [Type.channel, words(channel, 0)], peerAttribute(peer));
  }

  connect(peer: Peer): Promise<number> {
    return this.request(Method.connect, peerAttribute(peer));
  }

  send(peer: Peer, data: Buffer): void {
    this.post(Method.send, [peerAttribute(peer), [Type.data, data]], false);
  }

  close(): void {
    this.socket.close();
  }

  private async request(method: number, ...attributes: Attribute[]): Promise<number> {
    const answered = new Promise<Map<number, Buffer>>((resolve) => (this.answer = resolve));
    const who: Attribute[] = [
      [Type.username, Buffer.from(this.username)],
      [Type.realm, Buffer.from('glenhold')],
    ];
    this.post(
      method,
      this.nonce ? [...attributes, ...who, [Type.nonce, this.nonce]] : attributes,
      !!this.nonce,
    );
    const answer = await answered;
    const [relayed, error] = [answer.get(Type.relayed), answer.get(Type.error)];
    this.nonce = answer.get(Type.nonce) ?? this.nonce;
    if (relayed)
      this.relayed = {
        ip: masked(relayed.subarray(4)).join('.'),
        port: masked(relayed.subarray(2, 4)).readUInt16BE(),
      };
    return error ? error[2] * 100 + error[3] : 0;
  }

  private post(method: number, attributes: Attribute[], signed: boolean): void {
    const pack = ([type, value]: Attribute): Buffer =>
      Buffer.concat([words(type, value.length), value, Buffer.alloc(-value.length & 3)]);
    const body = Buffer.concat(attributes.map(pack));
    const message = Buffer.concat([
      words(method, body.length + (signed ? 24 : 0)),
      COOKIE,
      randomBytes(12),
      body,
    ]);
    const key = createHash('md5').update(`${this.username}:glenhold:${this.credential}`).digest();
    const integrity = signed
      ? [pack([Type.integrity, createHmac('sha1', key).update(message).digest()])]
      : [];
    this.socket.send(Buffer.concat([message, ...integrity]), this.port, '127.0.0.1');
  }
}
