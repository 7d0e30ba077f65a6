import type { Snapshot } from '../../shared/state/snapshot.ts';

type List = Pick<Snapshot['units'], 'alive' | 'generation'>;

/** A set of units or buildings. Each slot is stored with its generation, so a reused slot is not mistaken for them. */
export class Selection {
  private generations = new Map<number, number>();

  /** The slots of the members that are alive. Dead members are removed permanently. */
  slots(list: List): number[] {
    for (const [slot, generation] of this.generations) {
      if (!list.alive[slot] || list.generation[slot] !== generation) this.generations.delete(slot);
    }
    return [...this.generations.keys()];
  }

  set(list: List, slots: readonly number[]): void {
    this.generations = new Map(slots.map((slot) => [slot, list.generation[slot]]));
  }
}
