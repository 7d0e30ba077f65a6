import { MISSIONS } from '../../../shared/modes/tour/missions/index.ts';
import { MISSION, missionOf } from '../../../shared/modes/tour/rules.ts';
import { valuesOf } from '../../../shared/rules/settings.ts';
import { pickWaveSounds } from '../../audio/wave-sounds.ts';
import { nextWaveIn } from '../../ui/choices/waves.tsx';
import { defenceCard } from '../../ui/commands/tiles.ts';
import { DIFFICULTY_CHOICE } from '../../ui/menus/common-choices.ts';
import type { ModeUi } from '../mode-ui.ts';
import { MissionBriefing, numberedTitle } from './briefing.tsx';
import { lessonsOf } from './lessons.ts';
import { tourResult } from './result.tsx';
import { TOUR_SCENE } from './scene.ts';
import { isOpen, unlockedMask } from './standing.ts';
import { announcement, Status } from './status.tsx';
import { TitleButton } from './title.tsx';

export const tour: ModeUi = {
  emblem: 'cart',
  TitleButton,
  ownSettings: () => ({ unlocked: unlockedMask() }),
  Briefing: ({ settings }) => <MissionBriefing mission={missionOf(settings)} />,
  choices: (settings) => [
    {
      name: MISSION.name,
      label: 'Mission',
      values: valuesOf(MISSION).filter((number) => number === MISSION.of(settings) || isOpen(Number(number))),
      format: (number) => numberedTitle(MISSIONS[Number(number) - 1]),
    },
    DIFFICULTY_CHOICE,
  ],
  nextZones: (interpolated) => nextWaveIn(interpolated)?.zones ?? [],
  scene: TOUR_SCENE,
  audio: { pickSounds: (sink, previous, { snapshot }) => pickWaveSounds(sink, previous, snapshot) },
  result: tourResult,
  Status,
  commandCard: (commander) =>
    defenceCard(
      commander,
      missionOf(commander.context.interpolated().settings).factories.length > 0 ? 'factory' : undefined,
    ),
  lessons: (_commander, settings) => lessonsOf(missionOf(settings)),
  announcement,
};
