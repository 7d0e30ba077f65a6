import type { MigrationState } from '../../../shared/netcode/migration/migration-state.ts';
import type { Link } from '../../../shared/netcode/transport/link.ts';
import type { Input } from '../../../shared/protocol/commands.ts';
import type { RoomPolicy } from '../../../shared/protocol/room-policy.ts';
import type { MatchSettings } from '../../../shared/rules/settings.ts';
import type { WorldState } from '../../../shared/state/world-state.ts';
import { WorkerCalls } from '../../worker-calls.ts';
import type { Checkpoint, FromWorker, SeatFigures, ToWorker } from './master-messages.ts';

/** How long a closed master's Worker has to hand over its last save. */
const LAST_CAPTURE_MS = 10_000;

/** The page's side of the Worker in which a master runs. Until `start` it is a standby, ready for a takeover. */
export class MasterPort {
  figures: SeatFigures[] = [];
  private readonly worker = new Worker(new URL('./master.worker.ts', import.meta.url), { type: 'module' });
  private readonly links = new Map<number, Link>();
  private capturing: Promise<WorldState | null> = Promise.resolve(null);
  private broken = false;
  private isOutage = false;
  private onBroken: (() => void) | null = null;
  private readonly calls = new WorkerCalls();

  constructor() {
    this.worker.onerror = (): void => {
      this.broken = true;
      this.calls.fail();
      this.onBroken?.();
    };
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>): void => {
      if (data.type === 'figures') this.figures = data.seats;
      else if (data.type === 'answer') this.calls.answer(data.answer);
      else this.links.get(data.seat)?.receive?.(data.bytes);
    };
  }

  /** True if its script never loaded, as when the server was down just then. */
  get isBroken(): boolean {
    return this.broken;
  }

  start(settings: MatchSettings, migrationState: MigrationState<Input> | null, onBroken: () => void): void {
    this.onBroken = onBroken;
    this.post({ type: 'start', settings, migrationState });
  }

  /** Resolves with a later checkpoint of the same match, or null. */
  advance(settings: MatchSettings, migrationState: MigrationState<Input>): Promise<Checkpoint | null> {
    this.post({ type: 'advance', settings, migrationState });
    return this.calls.next();
  }

  /** Resolves with the largest register that this machine could run. */
  measure(): Promise<number | null> {
    this.post({ type: 'measure' });
    return this.calls.next();
  }

  /** Resolves with a copy of the running master's World. */
  capture(): Promise<WorldState | null> {
    this.post({ type: 'capture' });
    return (this.capturing = this.calls.next());
  }

  /** A Link to the master, which takes whatever comes over it as from this seat. */
  attach(seat: number, salt: number, local: boolean): Link {
    // A copy, because posting a view would send the whole buffer behind it.
    const link: Link = {
      receive: null,
      send: (bytes) => this.post({ type: 'datagram', seat, bytes: bytes.slice() }),
    };
    this.links.set(seat, link);
    this.post({ type: 'attach', seat, salt, local });
    return link;
  }

  /** Stops the master's clock altogether, or starts it again. Only a match that nobody else is in may be held. */
  hold(isHeld: boolean): void {
    this.post({ type: 'hold', isHeld });
  }

  /** Whether the server is out of reach. The master pauses for any player whom that cuts off. */
  setOutage(isOutage: boolean): void {
    if (isOutage !== this.isOutage) this.post({ type: 'outage', isOutage });
    this.isOutage = isOutage;
  }

  setPolicy(policy: RoomPolicy): void {
    this.post({ type: 'policy', policy });
  }

  attachBot(seat: number): void {
    this.post({ type: 'attachBot', seat });
  }

  detach(seat: number): void {
    this.links.delete(seat);
    this.post({ type: 'detach', seat });
  }

  /** A capture that has been asked for is still answered, unless the master has hung. */
  close(): void {
    this.links.clear();
    this.onBroken = null;
    void Promise.race([this.capturing, new Promise((resolve) => setTimeout(resolve, LAST_CAPTURE_MS))]).then(
      () => {
        this.worker.terminate();
        this.calls.fail();
      },
    );
  }

  private post(message: ToWorker): void {
    this.worker.postMessage(message);
  }
}
