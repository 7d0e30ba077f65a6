import type { Successor } from '../../../shared/netcode/migration/successor.ts';
import type { Input } from '../../../shared/protocol/commands.ts';
import type { MatchSettings } from '../../../shared/rules/settings.ts';
import { MasterPort } from './master-port.ts';
import { now } from './timer.ts';

/** The rest between two stretches of replay. */
const REST_MS = 2000;
/** A Worker that has failed is replaced at most this often. */
const REPLACE_MS = 10_000;

/** A successor's Worker, loaded beforehand so that a takeover needs no server. Until then it can replay the log. */
export class StandbyPort {
  private port = new MasterPort();
  private dueAt = 0;
  private replacedAt = -Infinity;

  /** Call only while the server can be reached. */
  replaceIfBroken(): void {
    if (!this.port.isBroken || now() - this.replacedAt < REPLACE_MS) return;
    this.renew().close();
    this.replacedAt = now();
  }

  /** Gives the successor a later checkpoint, unless it is busy or resting. */
  advance(settings: MatchSettings, successor: Successor<Input>): void {
    const state = now() >= this.dueAt && successor.loggedState;
    if (!state || state.tick <= successor.checkpointTick) return;
    this.dueAt = Infinity;
    const { port } = this;
    void port.advance(settings, state).then((checkpoint) => {
      if (port !== this.port) return;
      if (checkpoint) successor.addCheckpoint(checkpoint);
      this.dueAt = now() + REST_MS;
    });
  }

  /** The Worker for a new master. Another takes its place. */
  take(): MasterPort {
    const port = this.renew();
    return port.isBroken ? new MasterPort() : port;
  }

  close(): void {
    this.port.close();
  }

  /** Returns the old one. */
  private renew(): MasterPort {
    const { port } = this;
    [this.port, this.dueAt] = [new MasterPort(), 0];
    return port;
  }
}
