import type { Snapshot } from '../../shared/state/snapshot.ts';

type List = Pick<Snapshot['units'], 'alive' | 'generation'>;

/** Some occupants of a list. Each is kept with its slot's generation, so a successor is never among them. */
export class Selection {
  private generations = new Map<number, number>();

  /** Those who still live. The rest are forgotten for good. */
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
