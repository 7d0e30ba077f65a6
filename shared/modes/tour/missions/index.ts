import { readMission } from '../mission.ts';
import { firstLight } from './01-first-light.ts';
import { theOrder } from './02-the-order.ts';
import { theShore } from './03-the-shore.ts';
import { twoKettles } from './04-two-kettles.ts';
import { theIceRoad } from './05-the-ice-road.ts';
import { theTrollKing } from './06-the-troll-king.ts';
import { threeWells } from './07-three-wells.ts';
import { theTombs } from './08-the-tombs.ts';
import { theRiddle } from './09-the-riddle.ts';
import { noOats } from './10-no-oats.ts';
import { theFestival } from './11-the-festival.ts';
import { theOni } from './12-the-oni.ts';

/** Links and saves hold a mission's number, so a new one goes at the end. */
export const MISSIONS = [
  firstLight,
  theOrder,
  theShore,
  twoKettles,
  theIceRoad,
  theTrollKing,
  threeWells,
  theTombs,
  theRiddle,
  noOats,
  theFestival,
  theOni,
].map(readMission);
