import type { Replica } from '../../shared/replica/replica.ts';

/** The speed that this player asks for, which outlasts a change of master. */
export class SpeedRequest {
  asked = 1;

  constructor(private readonly replica: () => Replica) {}

  /** What the master has confirmed. */
  get agreed(): Replica['speeds'] {
    return this.replica().speeds;
  }

  ask(speed: number): void {
    this.asked = speed;
    this.replica().askSpeed(speed);
  }

  /** Call when there is a new master. */
  repeat(): void {
    if (this.asked > 1) this.ask(this.asked);
  }
}
