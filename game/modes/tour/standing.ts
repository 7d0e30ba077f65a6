import type { Mission } from '../../../shared/modes/tour/mission.ts';
import { MISSIONS } from '../../../shared/modes/tour/missions/index.ts';
import { countStars } from '../../../shared/modes/tour/rules.ts';
import { progress } from '../../progress/store.ts';

// Where this browser's player stands in the Tour. Missions are numbered from 1.

export const recordOf = ({ name }: Mission): { stars: number; best: number } =>
  progress.value.missions[name] ?? { stars: 0, best: 0 };

const isWon = (mission: Mission): boolean => recordOf(mission).stars > 0;

export const totalStars = (): number =>
  MISSIONS.reduce((sum, mission) => sum + countStars(recordOf(mission).stars), 0);

/** A mission is open once it, or the one before it, has been won. A link opens any. */
export const isOpen = (number: number): boolean =>
  number === 1 || MISSIONS.slice(number - 2, number).some(isWon);

/** The first that is not yet won, or 0 when all are. */
export const nextMission = (): number => MISSIONS.findIndex((mission) => !isWon(mission)) + 1;

/** The setting `unlocked`, for a mission that this player hosts. */
export const unlockedMask = (): number =>
  MISSIONS.reduce(
    (mask, { unlocks }, index) =>
      mask | (Number(unlocks.every((name) => progress.value.unlocks.includes(name))) << index),
    0,
  );
