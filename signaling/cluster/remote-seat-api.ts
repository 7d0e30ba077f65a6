import type { Clock } from '../../shared/netcode/transport/link.ts';
import { DATAGRAM_RATE, datagramCost, TokenBucket } from '../../shared/netcode/transport/token-bucket.ts';
import type { Signal } from '../../shared/protocol/room-requests.ts';
import { MESSAGE_ALLOWANCE } from '../config/limits.ts';
import type { Desk, Entrance, RoomRequests } from '../rooms/client-channel.ts';
import type { SocketLine } from '../sockets/socket-channel.ts';
import type { ToPlayer, ToRoom } from './messages.ts';

/** More unanswered requests than a whole burst means that nothing is answering. */
const [, MOST_WAITING] = MESSAGE_ALLOWANCE;

/** This node's sockets that are in other nodes' rooms, by the room's code. */
export type Neighbours = Map<string, Set<SocketLine>>;

export interface Passage {
  number: number;
  line: SocketLine;
  neighbours: Neighbours;
  now: Clock;
  send: (message: ToRoom) => void;
  /** Null if the room was not there, or its node has been lost. */
  entered: (entrance: Entrance | null) => void;
  closed: () => void;
}

/** A socket of this node, in a room of another. */
export class RemoteDesk implements Desk {
  private readonly waiting: ((wasInOrder: boolean) => void)[] = [];
  private readonly play: TokenBucket;
  private code: string | null = null;

  constructor(private readonly passage: Passage) {
    this.play = new TokenBucket(...DATAGRAM_RATE, passage.now);
  }

  request<Name extends keyof RoomRequests>(
    name: Name,
    request: RoomRequests[Name],
    done: (wasInOrder: boolean) => void,
  ): void {
    const { number: line, send } = this.passage;
    const near = name === 'signal' ? this.neighbour((request as Signal).seat) : null;
    if (near) {
      if (!this.affords((request as Signal).data.length)) return done(false);
      near.to.emit('signal', { ...(request as Signal), seat: near.from });
      return done(true);
    }
    if (this.waiting.push(done) > MOST_WAITING) return this.sever();
    send({ type: 'request', line, name, request });
  }

  relay(frame: Uint8Array): boolean {
    const { number, line, send } = this.passage;
    const near = this.neighbour(frame[0]);
    if (near) {
      if (!this.affords(frame.length - 1)) return false;
      frame[0] = near.from;
      near.to.relay(frame);
    } else if (line.standing) {
      send({ type: 'relay', line: number, frame });
    }
    return line.standing !== null;
  }

  close(): void {
    const { number, line, neighbours, send, closed } = this.passage;
    const others = neighbours.get(this.code ?? '');
    if (others?.delete(line) && others.size === 0) neighbours.delete(this.code ?? '');
    send({ type: 'gone', line: number });
    closed();
  }

  /** A player who was seated dials again, and finds the room wherever it is by then. One who was not yet is still asking. */
  sever(): void {
    if (this.code !== null) return this.passage.line.hangUp();
    this.refuse(null);
  }

  receive(message: ToPlayer): void {
    const { number, line, neighbours, send, entered } = this.passage;
    switch (message.type) {
      case 'seated':
        if (!message.seating || typeof message.seating === 'string') return this.refuse(message.seating);
        this.code = message.seating.room.code;
        neighbours.set(this.code, (neighbours.get(this.code) ?? new Set<SocketLine>()).add(line));
        return entered({ desk: this, seating: message.seating });
      case 'done':
        return this.waiting.shift()?.(message.wasInOrder);
      case 'emit':
        return line.emit(message.name, ...message.args);
      case 'frame':
        return line.relay(message.frame);
      case 'ping':
        return void line
          .ping(message.ms)
          .then((isAnswered) => isAnswered && send({ type: 'pong', line: number }));
      case 'hangUp':
        return this.sever();
    }
  }

  private refuse(denial: Exclude<Entrance, object> | null): void {
    this.close();
    this.passage.entered(denial);
  }

  /** What goes to a neighbour never passes the room's own desk, so a guest's flood must stop here. */
  private affords(bytes: number): boolean {
    const { standing } = this.passage.line;
    return standing?.seat === standing?.master || this.play.spend(datagramCost(bytes));
  }

  /** The socket in a seat, if it is on this node too and one of the two is the master. Then Redis has no part in it. */
  private neighbour(seat: number): { from: number; to: SocketLine } | null {
    const { line, neighbours } = this.passage;
    const own = line.standing;
    if (!own || seat === own.seat || (own.master !== own.seat && own.master !== seat)) return null;
    for (const to of neighbours.get(own.code) ?? [])
      if (to.standing?.seat === seat) return { from: own.seat, to };
    return null;
  }
}
