import { DEFAULT_ABILITIES, AbilityKind, type AbilityName } from '../../shared/rules/abilities.ts';
import { BuildingKind, DEFAULT_BUILDINGS, type BuildingName } from '../../shared/rules/buildings.ts';
import { UnitKind, DEFAULT_UNITS, type UnitName } from '../../shared/rules/units.ts';
import type { Commander } from './commander.ts';
import { ControlScheme } from './control-scheme.ts';

export interface Action {
  label: string;
  /** The default key, as an `event.code`. */
  key: string;
  /** The control schemes that have this action; by default, all. Actions with no scheme in common may share a key. */
  schemes?: readonly number[];
  /** Each click of a double click counts. */
  repeats?: boolean;
  /** Camera actions have no `run`: their keys are polled in each frame. */
  run?(commander: Commander, withShift: boolean): void;
}

const build = (name: BuildingName, key: string): Action => ({
  label: DEFAULT_BUILDINGS[BuildingKind[name]].title,
  key,
  schemes: [ControlScheme.clans],
  run: (commander) => commander.place(BuildingKind[name]),
});

const recruit = (name: UnitName, key: string): Action => ({
  label: DEFAULT_UNITS[UnitKind[name]].title,
  key,
  schemes: [DEFAULT_UNITS[UnitKind[name]].team],
  repeats: true,
  run: (commander, withShift) => commander.recruiter.recruit(UnitKind[name], withShift),
});

/** In a mode that has no waves, 0. */
const nextWave = (match: Partial<Record<string, number>>): number => (match.wave ?? -1) + 1;

const ability = (name: AbilityName, key: string): Action => ({
  label: DEFAULT_ABILITIES[AbilityKind[name]].title,
  key,
  schemes: [ControlScheme.chieftain],
  run(commander) {
    commander.cancel();
    commander.chieftain.begin(AbilityKind[name]);
  },
});

/** Everything that a key or a button can do. Stored settings refer to these names, so they must not change. */
export const ACTIONS = {
  panUp: { label: 'Camera up', key: 'KeyW' },
  panLeft: { label: 'Camera left', key: 'KeyA' },
  panDown: { label: 'Camera down', key: 'KeyS' },
  panRight: { label: 'Camera right', key: 'KeyD' },
  turnLeft: { label: 'Turn left', key: 'KeyQ' },
  turnRight: { label: 'Turn right', key: 'KeyE' },
  lastAlert: { label: 'Go to the last alert', key: 'Space', run: (it) => it.lookAtLastAlert() },

  selectAll: { label: 'Select all', key: 'KeyF', run: ({ selector }) => selector.select(selector.own) },
  nextIdle: {
    label: 'Next idle',
    key: 'Period',
    repeats: true,
    run: ({ selector }) => selector.selectNextIdle(),
  },
  attackMove: { label: 'Attack-move', key: 'KeyR', run: (it) => it.aim('attackMove') },
  stop: { label: 'Stop', key: 'KeyH', run: (it) => it.orderSelected('stop') },
  hold: { label: 'Hold', key: 'KeyG', run: (it) => it.orderSelected('hold') },
  ping: { label: 'Ping', key: 'Comma', run: (it) => it.aim('ping') },
  pause: {
    label: 'Pause',
    key: 'KeyP',
    run: ({ context }) =>
      context.send({ type: 'pause', paused: !context.interpolated().snapshot.match.paused }),
  },
  callWave: {
    label: 'Call it now',
    key: 'KeyN',
    schemes: [ControlScheme.clans],
    run: ({ context }) =>
      context.send({ type: 'callWave', wave: nextWave(context.interpolated().snapshot.match) }),
  },

  slinger: build('slinger', 'KeyZ'),
  mortar: build('mortar', 'KeyX'),
  launcher: build('launcher', 'KeyC'),
  chute: build('chute', 'KeyV'),
  dyke: build('dyke', 'KeyT'),
  gate: build('gate', 'KeyY'),
  bothy: build('bothy', 'KeyB'),
  factory: build('factory', 'KeyM'),
  man: {
    label: 'Man or leave a tower',
    key: 'KeyI',
    schemes: [ControlScheme.clans],
    run: (it) => it.buildingOrders.changeCrew(),
  },
  upgrade: {
    label: 'Upgrade',
    key: 'KeyU',
    schemes: [ControlScheme.clans],
    run: (it) => it.buildingOrders.upgrade(),
  },
  firstFork: {
    label: 'First fork',
    key: 'BracketLeft',
    schemes: [ControlScheme.clans],
    run: (it) => it.buildingOrders.fork(0),
  },
  secondFork: {
    label: 'Second fork',
    key: 'BracketRight',
    schemes: [ControlScheme.clans],
    run: (it) => it.buildingOrders.fork(1),
  },
  prefer: {
    label: 'Next target preference',
    key: 'Quote',
    schemes: [ControlScheme.clans],
    repeats: true,
    run: (it) => it.buildingOrders.nextPreference(),
  },
  sell: {
    label: 'Sell',
    key: 'Delete',
    schemes: [ControlScheme.clans],
    run: (it) => it.buildingOrders.sell(),
  },
  mendAll: {
    label: 'Mend all',
    key: 'KeyO',
    schemes: [ControlScheme.clans],
    run: (it) => it.buildingOrders.mendAll(),
  },
  selectTowers: {
    label: 'All towers',
    key: 'Semicolon',
    schemes: [ControlScheme.clans],
    run: ({ selector, context }) =>
      selector.towers.length > 0
        ? selector.selectBuildings(selector.towers)
        : context.hint('There are no towers yet.'),
  },
  selectChieftain: {
    label: 'Your Chieftain',
    key: 'Backquote',
    schemes: [ControlScheme.clans],
    run: (it) => (it.cancel(), it.chieftain.select()),
  },
  faster: {
    label: 'Faster',
    key: 'Equal',
    schemes: [ControlScheme.clans],
    repeats: true,
    run: ({ context }) => context.nextSpeed(),
  },
  scotsman: recruit('scotsman', 'KeyJ'),
  piper: recruit('piper', 'KeyK'),
  tosser: recruit('tosser', 'KeyL'),
  dismiss: {
    label: 'Cancel a recruit',
    key: 'Backspace',
    repeats: true,
    run: ({ context }) => context.send({ type: 'dismiss' }),
  },

  redcap: recruit('redcap', 'KeyZ'),
  bogle: recruit('bogle', 'KeyX'),
  trow: recruit('trow', 'KeyC'),
  kelpie: recruit('kelpie', 'KeyV'),
  giant: recruit('giant', 'KeyB'),
  nuckelavee: recruit('nuckelavee', 'KeyN'),
  nextZone: {
    label: 'Next spawn zone',
    key: 'KeyT',
    schemes: [ControlScheme.horde],
    repeats: true,
    run: ({ recruiter }) => recruiter.chooseZone(recruiter.zone + 1),
  },
  raid: { label: 'Raid', key: 'KeyM', schemes: [ControlScheme.horde], run: (it) => it.raid() },

  haggis: ability('haggis', 'KeyZ'),
  charge: ability('charge', 'KeyX'),
  warCry: ability('warCry', 'KeyC'),
  follow: {
    label: 'Follow your Chieftain',
    key: 'KeyV',
    schemes: [ControlScheme.chieftain],
    run: ({ chieftain, context }) => chieftain.follow(context.seat),
  },
  scores: {
    label: 'Scoreboard',
    key: 'KeyB',
    schemes: [ControlScheme.chieftain, ControlScheme.spectator],
    run: ({ chieftain }) => void (chieftain.showsScores = !chieftain.showsScores),
  },
} satisfies Record<string, Action>;

export type ActionName = keyof typeof ACTIONS;
