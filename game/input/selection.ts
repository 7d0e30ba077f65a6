import type { Snapshot } from '../../shared/state/snapshot.ts';

type List = Pick<Snapshot['units'], 'alive' | 'generation'>;

/** Some occupants of a list. Each is kept with its slot's generation, so a successor is never among them. */
export class Selection {
  private held = new Map<number, number>();

  /** Those who still live. The rest are forgotten for good. */
  slots(list: List): number[] {
    for (const [slot, generation] of this.held) {
      if (!list.alive[slot] || list.generation[slot] !== generation) this.held.delete(slot);
    }
    return [...this.held.keys()];
  }

  set(list: List, slots: readonly number[]): void {
    this.held = new Map(slots.map((slot) => [slot, list.generation[slot]]));
  }
}
