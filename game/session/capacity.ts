import { signal } from '@preact/signals';
import { MasterPort } from './links/master-port.ts';

const TIMEOUT_MS = 5000;
/** A test that times out, as when its script is slow to load, is run again when it is next wanted. */
const MAX_TRIES = 3;

/** How large a match this machine could host. It is measured once, when it is first wanted. */
export class Capacity {
  /** In units. Null until it is measured, and if it cannot be. */
  readonly units = signal<number | null>(null);
  private tries = 0;
  private measuring: Promise<void> | null = null;

  measure(): Promise<void> {
    return (this.measuring ??= this.run());
  }

  /** The largest of some sizes that it can hold, or else the smallest. */
  pick(sizes: readonly number[]): number {
    return sizes.findLast((size) => size <= (this.units.value ?? 0)) ?? sizes[0];
  }

  private async run(): Promise<void> {
    const port = new MasterPort();
    const timeout = new Promise<null>((resolve) => setTimeout(resolve, TIMEOUT_MS, null));
    this.units.value = await Promise.race([port.measure(), timeout]);
    port.close();
    if (this.units.peek() === null && ++this.tries < MAX_TRIES) this.measuring = null;
  }
}
