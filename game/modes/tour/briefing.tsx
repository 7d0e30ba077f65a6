import type { JSX } from 'preact';
import type { Mission } from '../../../shared/modes/tour/mission.ts';
import { MISSIONS } from '../../../shared/modes/tour/missions/index.ts';
import { Icon } from '../../ui/icon.tsx';
import { thousands } from '../../ui/text.ts';
import { recordOf } from './standing.ts';
import { featText, goalText, unlocksText, valueText } from './text.ts';

export function Star({ isLit }: { isLit: boolean }): JSX.Element {
  return (
    <i class={isLit ? 'star lit' : 'star'}>
      <Icon name="star" />
    </i>
  );
}

interface StarsProps {
  mission: Mission;
  /** One bit for each that is lit. */
  stars: number;
  /** What a lit star means, for a screen reader. */
  litMeans?: string;
  /** Each feat's measure in a match. */
  values?: number[];
}

/** What each of a mission's three stars is for. */
export function StarList({ mission, stars, values, litMeans = 'Earned' }: StarsProps): JSX.Element {
  const feats = mission.feats.map(
    (feat, index) => `${featText(feat)}${values ? ` (${valueText(feat, values[index])})` : ''}`,
  );
  return (
    <ul class="star-list" aria-label="Stars">
      {[goalText(mission), ...feats].map((text, star) => (
        <li key={star}>
          <Star isLit={(stars & (1 << star)) !== 0} />
          {(stars & (1 << star)) !== 0 && <span class="visually-hidden">{litMeans}: </span>}
          {text}
        </li>
      ))}
    </ul>
  );
}

export const numberedTitle = (mission: Mission): string =>
  `${MISSIONS.indexOf(mission) + 1}. ${mission.title}`;

export function Story({ mission }: { mission: Mission }): JSX.Element {
  return (
    <p class="story" translate key={mission.name}>
      {mission.story.join(' ')}
    </p>
  );
}

/** A mission's story and stars, with those that this player has. */
export function MissionBriefing({ mission }: { mission: Mission }): JSX.Element {
  const { stars, best } = recordOf(mission);
  return (
    <div class="briefing">
      <Story mission={mission} />
      <StarList mission={mission} stars={stars} />
      <p class="small">
        {mission.unlocks.length > 0 && `${stars > 0 ? 'Unlocked' : 'Unlocks'}: ${unlocksText(mission)}.`}
        {best > 0 && ` Your best is ${thousands(best)} points.`}
      </p>
    </div>
  );
}
