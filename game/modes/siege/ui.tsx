import { SIEGE_MAP_TITLES } from '../../../shared/modes/siege/maps.ts';
import { zonesOf } from '../../../shared/modes/siege/nights.ts';
import { HORDE_SIZE, START } from '../../../shared/modes/siege/rules.ts';
import { asSiege, Phase } from '../../../shared/modes/siege/state.ts';
import { valuesOf, type MatchSettings } from '../../../shared/rules/settings.ts';
import { defenceCard } from '../../ui/commands/tiles.ts';
import { withValue } from '../../ui/fields.tsx';
import { DIFFICULTY_CHOICE, LAND_CHOICE, MAP_CHOICE } from '../../ui/menus/common-choices.ts';
import { thousands } from '../../ui/text.ts';
import type { ModeUi } from '../mode-ui.ts';
import { SIEGE_AUDIO } from './audio.ts';
import { siegeLessons } from './lessons.ts';
import { siegeResult } from './result.tsx';
import { SIEGE_SCENE } from './scene.ts';
import { announcement, Status } from './status.tsx';

const SIZES = [1024, 2048, 4096, 6144, 8192, 10_240];

export const siege: ModeUi = {
  emblem: 'mortar',
  choices: (settings) => [
    {
      name: START.name,
      label: 'Length',
      values: valuesOf(START),
      format: (start) => (start === 'last' ? 'The last night' : 'Five nights'),
    },
    {
      name: HORDE_SIZE.name,
      label: 'Horde',
      values: withValue(HORDE_SIZE.of(settings), SIZES),
      format: (size) => thousands(Number(size)),
    },
    LAND_CHOICE,
    { ...MAP_CHOICE, format: (name) => SIEGE_MAP_TITLES[name as MatchSettings['map']] },
    DIFFICULTY_CHOICE,
  ],
  sizes: { name: HORDE_SIZE.name, values: SIZES },
  nextZones({ snapshot, terrain, rules }, settings) {
    const { phase, wave } = asSiege(snapshot).match;
    return phase === Phase.dusk ? zonesOf({ settings, rules }, wave, terrain.spawnZones.length) : [];
  },
  // Far enough out to show the whole fort, and the horde as it comes.
  openingMetres: (settings) => (START.of(settings) === 'last' ? 125 : undefined),
  isTimeToHarvest: (snapshot) => asSiege(snapshot).match.phase === Phase.day,
  describeCall: (night) => `cut short the wait for night ${night}`,
  scene: SIEGE_SCENE,
  audio: SIEGE_AUDIO,
  result: siegeResult,
  Status,
  commandCard: (commander) => defenceCard(commander, 'factory'),
  lessons: (_commander, settings) => siegeLessons(settings),
  announcement,
};
