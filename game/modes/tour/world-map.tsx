import type { JSX } from 'preact';
import { MISSIONS } from '../../../shared/modes/tour/missions/index.ts';
import { countStars } from '../../../shared/modes/tour/rules.ts';
import { randomAt } from '../../../shared/netcode/random.ts';
import { LANDS } from '../../../shared/rules/lands/lands.ts';
import type { LandName } from '../../../shared/rules/settings.ts';
import { Icon } from '../../ui/icon.tsx';
import { numberedTitle, Star } from './briefing.tsx';
import { isOpen, recordOf } from './standing.ts';

/** The picture's size, in its own units. A mission's pin is in percent of it. */
const [WIDTH, HEIGHT] = [200, 120];

interface Continent {
  /** Its middle, and its half width and half height. */
  oval: [x: number, y: number, across: number, down: number];
  /** How ragged its coast is, as a share of its size. */
  ragged: number;
  colours: [ground: string, marks: string];
  /** The outline of a hill, a fir, a dune or a roof. */
  mark: string;
  caption: [x: number, y: number];
}

const CONTINENTS: Record<LandName, Continent> = {
  highlands: {
    oval: [32, 41, 22, 31],
    ragged: 0.32,
    colours: ['#8db357', '#5d8546'],
    mark: 'l3-4.5 3 4.5z',
    caption: [31, 80],
  },
  fjords: {
    oval: [97, 23, 36, 21],
    ragged: 0.4,
    colours: ['#eef4fa', '#5c8a92'],
    mark: 'l2-6 2 6z',
    caption: [108, 52],
  },
  desert: {
    oval: [92, 90, 44, 24],
    ragged: 0.12,
    colours: ['#ebc884', '#cf9a55'],
    mark: 'q4-5 8 0z',
    caption: [30, 108],
  },
  terraces: {
    oval: [167, 66, 28, 33],
    ragged: 0.2,
    colours: ['#74b47c', '#f3a9c6'],
    mark: 'a2.3 2.3 0 1 1 .1 0z',
    caption: [167, 108],
  },
};

function Land({ name, seed }: { name: LandName; seed: number }): JSX.Element {
  const {
    oval: [x, y, across, down],
    ragged,
    colours,
    mark,
    caption,
  } = CONTINENTS[name];
  const at = (angle: number, share: number): string =>
    `${x + Math.sin(angle) * across * share} ${y + Math.cos(angle) * down * share}`;
  const coast = Array.from({ length: 44 }, (_, corner) =>
    at((corner / 44) * 2 * Math.PI, 1.05 - ragged * randomAt(seed, corner) ** 2),
  );
  const marks = Array.from(
    { length: 22 },
    (_, index) => `M${at(index * 2.4, 0.76 * Math.sqrt((index + 1) / 22))}m-2 2${mark}`,
  );
  return (
    <g>
      <path class="shallows" d={`M${coast.join('L')}z`} />
      <path class="coast" d={`M${coast.join('L')}z`} fill={colours[0]} />
      <path d={marks.join('')} fill={colours[1]} />
      <text x={caption[0]} y={caption[1]}>
        {LANDS[name].title}
      </text>
    </g>
  );
}

/** The map of the world, with a button for each mission. */
export function WorldMap({
  chosen,
  choose,
}: {
  chosen: number;
  choose: (number: number) => void;
}): JSX.Element {
  const route = MISSIONS.map(({ pin: [x, y] }) => `${(x * WIDTH) / 100} ${(y * HEIGHT) / 100}`);
  return (
    <div class="world-map" role="group" aria-label="The map of the world">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
        {(Object.keys(CONTINENTS) as LandName[]).map((name, seed) => (
          <Land key={name} name={name} seed={seed} />
        ))}
        <path class="route" d={`M${route.join('L')}`} />
      </svg>
      {MISSIONS.map((mission, index) => {
        const [stars, isReached] = [countStars(recordOf(mission).stars), isOpen(index + 1)];
        return (
          <button
            key={mission.name}
            class={isReached ? 'pin' : 'pin locked'}
            style={{ left: `${mission.pin[0]}%`, top: `${mission.pin[1]}%` }}
            aria-label={`${numberedTitle(mission)}: ${isReached ? `${stars} of 3 stars` : 'locked'}`}
            aria-pressed={chosen === index + 1}
            onClick={() => choose(index + 1)}
          >
            {isReached ? index + 1 : <Icon name="lock" />}
            {stars > 0 && (
              <span>
                {[1, 2, 3].map((star) => (
                  <Star key={star} isLit={star <= stars} />
                ))}
              </span>
            )}
          </button>
        );
      })}
    </div>
  );
}
