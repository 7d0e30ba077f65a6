import { BuildingKind } from '../../shared/rules/buildings.ts';
import type { Commander } from './commander.ts';

export interface Action {
  label: string;
  /** An `event.code`. */
  key: string;
  run(commander: Commander): void;
}

const build = (kind: number, label: string, key: string): Action => ({
  label,
  key,
  run: (commander) => commander.beginPlacing(kind),
});

/** What a key or a button can do. */
export const ACTIONS = {
  slinger: build(BuildingKind.slinger, 'Neep slinger', 'KeyZ'),
  mortar: build(BuildingKind.mortar, 'Porridge mortar', 'KeyX'),
  stop: {
    label: 'Stop',
    key: 'KeyH',
    run: ({ post, selected }) => selected.length > 0 && post.send({ type: 'stop', units: selected }),
  },
  selectAll: { label: 'Select all', key: 'KeyF', run: (commander) => commander.select(commander.own) },
  callWave: { label: 'Call it now', key: 'KeyN', run: ({ post }) => post.send({ type: 'callWave' }) },
  pause: {
    label: 'Pause',
    key: 'KeyP',
    run: ({ post }) => post.send({ type: 'pause', paused: !post.picture().snapshot.match.paused }),
  },
} satisfies Record<string, Action>;
