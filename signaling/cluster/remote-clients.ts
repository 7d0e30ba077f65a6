import type { Desk, Line, Tidings } from '../rooms/client-channel.ts';
import type { Registry } from '../rooms/room-registry.ts';
import type { ToPlayer, ToRoom } from './messages.ts';

/** A Line to a socket on another node. */
class RemoteLine implements Line {
  desk: Desk | null = null;
  readonly pings = new Set<(isAnswered: boolean) => void>();

  constructor(
    private readonly line: number,
    private readonly send: (message: ToPlayer) => void,
  ) {}

  emit<Name extends keyof Tidings>(name: Name, ...args: Parameters<Tidings[Name]>): void {
    this.send({ type: 'emit', line: this.line, name, args });
  }

  relay(frame: Uint8Array): void {
    this.send({ type: 'frame', line: this.line, frame });
  }

  ping(ms: number): Promise<boolean> {
    this.send({ type: 'ping', line: this.line, ms });
    return new Promise((resolve) => {
      this.pings.add(resolve);
      setTimeout(() => this.pings.delete(resolve) && resolve(false), ms).unref();
    });
  }

  hangUp(): void {
    this.send({ type: 'hangUp', line: this.line });
  }
}

/** The players of one other node who are in this node's rooms. A room cannot tell them from its own. */
export class Visitors {
  private readonly lines = new Map<number, RemoteLine>();

  constructor(
    private readonly registry: Registry,
    private readonly send: (message: ToPlayer) => void,
  ) {}

  receive(message: ToRoom): void {
    const { line } = message;
    if (message.type === 'join') return void this.join(message);
    const remote = this.lines.get(line);
    if (!remote) return message.type === 'gone' ? undefined : this.send({ type: 'hangUp', line });
    switch (message.type) {
      case 'request':
        return remote.desk?.request(message.name, message.request, (wasInOrder) =>
          this.send({ type: 'done', line, wasInOrder }),
        );
      case 'relay':
        return void remote.desk?.relay(message.frame);
      case 'pong':
        return remote.pings.forEach((resolve) => resolve(true));
      case 'gone':
        this.lines.delete(line);
        return remote.desk?.close();
    }
  }

  /** They dial again, and are seated afresh. */
  sever(): void {
    const remotes = [...this.lines.values()];
    this.lines.clear();
    for (const remote of remotes) remote.hangUp();
    for (const { desk } of remotes) desk?.close();
  }

  private async join({ line, address, request }: Extract<ToRoom, { type: 'join' }>): Promise<void> {
    const remote = new RemoteLine(line, this.send);
    this.lines.set(line, remote);
    const entrance = await this.registry.join(remote, address, request);
    if (!entrance || typeof entrance === 'string' || 'node' in entrance) {
      this.lines.delete(line);
      return this.send({ type: 'seated', line, seating: typeof entrance === 'string' ? entrance : null });
    }
    remote.desk = entrance.desk;
    if (this.lines.get(line) !== remote) return entrance.desk.close();
    this.send({ type: 'seated', line, seating: entrance.seating });
  }
}
