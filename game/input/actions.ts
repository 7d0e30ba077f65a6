import { BuildingKind, BUILDINGS, type BuildingName } from '../../shared/rules/buildings.ts';
import { Team } from '../../shared/rules/scale.ts';
import { UnitKind, UNITS, type UnitName } from '../../shared/rules/units.ts';
import type { Commander } from './commander.ts';

export interface Action {
  label: string;
  /** An `event.code`, until the player binds another. */
  key: string;
  /** The only team that has it. The two teams' actions may share a key. */
  team?: number;
  /** Camera keys have nothing to run: they act for as long as they are held. */
  run?(commander: Commander, withShift: boolean): void;
}

const build = (name: BuildingName, key: string): Action => ({
  label: BUILDINGS[BuildingKind[name]].title,
  key,
  team: Team.clans,
  run(commander) {
    commander.cancel();
    commander.builder.begin(BuildingKind[name]);
  },
});

const recruit = (name: UnitName, key: string): Action => ({
  label: UNITS[UnitKind[name]].title,
  key,
  team: UNITS[UnitKind[name]].team,
  run: (commander, withShift) => commander.recruiter.recruit(UnitKind[name], withShift),
});

const forBuilding = (label: string, key: string, type: 'upgrade' | 'sell'): Action => ({
  label,
  key,
  team: Team.clans,
  run: ({ selector, post }) =>
    selector.building < 0
      ? post.hint('Select a building first.')
      : post.send({ type, building: selector.building }),
});

/** What a key or a button can do. Settings name these, so a name is never changed. */
export const ACTIONS = {
  panUp: { label: 'Camera up', key: 'KeyW' },
  panLeft: { label: 'Camera left', key: 'KeyA' },
  panDown: { label: 'Camera down', key: 'KeyS' },
  panRight: { label: 'Camera right', key: 'KeyD' },
  turnLeft: { label: 'Turn left', key: 'KeyQ' },
  turnRight: { label: 'Turn right', key: 'KeyE' },
  lastAlert: { label: 'Go to the last alert', key: 'Space', run: (it) => it.lookAtTrouble() },

  selectAll: { label: 'Select all', key: 'KeyF', run: ({ selector }) => selector.select(selector.own) },
  nextIdle: { label: 'Next idle', key: 'Period', run: ({ selector }) => selector.selectNextIdle() },
  attackMove: { label: 'Attack-move', key: 'KeyR', run: (it) => it.aim('attackMove') },
  stop: { label: 'Stop', key: 'KeyH', run: (it) => it.tellSelected('stop') },
  hold: { label: 'Hold', key: 'KeyG', run: (it) => it.tellSelected('hold') },
  ping: { label: 'Ping', key: 'Comma', run: (it) => it.aim('ping') },
  pause: {
    label: 'Pause',
    key: 'KeyP',
    run: ({ post }) => post.send({ type: 'pause', paused: !post.picture().snapshot.match.paused }),
  },
  callWave: {
    label: 'Call it now',
    key: 'KeyN',
    team: Team.clans,
    run: ({ post }) => post.send({ type: 'callWave' }),
  },

  slinger: build('slinger', 'KeyZ'),
  mortar: build('mortar', 'KeyX'),
  launcher: build('launcher', 'KeyC'),
  chute: build('chute', 'KeyV'),
  dyke: build('dyke', 'KeyT'),
  gate: build('gate', 'KeyY'),
  bothy: build('bothy', 'KeyB'),
  factory: build('factory', 'KeyM'),
  man: { label: 'Man or leave a tower', key: 'KeyI', team: Team.clans, run: (it) => it.changeCrew() },
  upgrade: forBuilding('Upgrade', 'KeyU', 'upgrade'),
  sell: forBuilding('Sell', 'Delete', 'sell'),
  scotsman: recruit('scotsman', 'KeyJ'),
  piper: recruit('piper', 'KeyK'),
  tosser: recruit('tosser', 'KeyL'),
  dismiss: { label: 'Cancel a recruit', key: 'Backspace', run: ({ post }) => post.send({ type: 'dismiss' }) },

  redcap: recruit('redcap', 'KeyZ'),
  bogle: recruit('bogle', 'KeyX'),
  trow: recruit('trow', 'KeyC'),
  kelpie: recruit('kelpie', 'KeyV'),
  giant: recruit('giant', 'KeyB'),
  nuckelavee: recruit('nuckelavee', 'KeyN'),
  nextZone: {
    label: 'Next spawn zone',
    key: 'KeyT',
    team: Team.horde,
    run: ({ recruiter }) => recruiter.chooseZone(recruiter.zone + 1),
  },
  raid: { label: 'Raid', key: 'KeyM', team: Team.horde, run: (it) => it.raid() },
} satisfies Record<string, Action>;

export type ActionName = keyof typeof ACTIONS;
