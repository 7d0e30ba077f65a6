import { chieftainIn } from '../../shared/modes/mode.ts';
import type { InterpolatedState } from '../../shared/replica/interpolated-state.ts';
import { DEFAULT_BUILDINGS } from '../../shared/rules/buildings.ts';
import { Outcome, Stage } from '../../shared/rules/match.ts';
import { DEFAULT_PROJECTILES } from '../../shared/rules/projectiles.ts';
import { length, MAX_SEATS } from '../../shared/rules/scale.ts';
import { isBuilding, isUnit, slotOf } from '../../shared/rules/targets.ts';
import { Activity, DEFAULT_UNITS } from '../../shared/rules/units.ts';
import type { Snapshot } from '../../shared/state/snapshot.ts';
import type { GameEvent } from '../view/event-detector.ts';
import type { ModeAudio, SoundSink } from './mode-audio.ts';
import { BUILDING_SOUNDS } from './sounds/buildings.ts';
import { MATCH_SOUNDS } from './sounds/match.ts';
import { PROJECTILE_SOUNDS } from './sounds/projectiles.ts';
import { ABILITY_SOUNDS, UNIT_SOUNDS, WORK_SOUNDS } from './sounds/units.ts';
import { Spatialiser, type Viewpoint } from './spatialiser.ts';
import type { Sound } from './synth/layers.ts';

const BY_UNIT_KIND = DEFAULT_UNITS.map(({ name }) => UNIT_SOUNDS[name]);
const BY_BUILDING_KIND = DEFAULT_BUILDINGS.map(({ name }) => BUILDING_SOUNDS[name]);
const BY_PROJECTILE_KIND = DEFAULT_PROJECTILES.map(({ name }) => PROJECTILE_SOUNDS[name]);

/** Indexed by an event's type, then by its kind. */
const BY_EVENT: Record<GameEvent['type'], Sound[]> = {
  unitSpawned: BY_UNIT_KIND.map(({ spawned }) => spawned),
  unitHurt: BY_UNIT_KIND.map(({ hurt }) => hurt),
  unitDied: BY_UNIT_KIND.map(({ died }) => died),
  buildingStarted: BY_BUILDING_KIND.map(({ started }) => started),
  buildingFinished: BY_BUILDING_KIND.map(({ finished }) => finished),
  buildingUpgraded: BY_BUILDING_KIND.map(({ upgraded }) => upgraded),
  buildingHurt: BY_BUILDING_KIND.map(({ hurt }) => hurt),
  buildingDestroyed: BY_BUILDING_KIND.map(({ destroyed }) => destroyed),
  projectileLaunched: BY_PROJECTILE_KIND.map(({ launched }) => launched),
  projectileLanded: BY_PROJECTILE_KIND.map(({ landed }) => landed),
};

const MIN_NEARNESS = 0.06;
const MAX_STARTS_PER_FRAME = 3;
/** The period of work sounds. Each unit and building is checked once in this time. */
const STROKE_SECONDS = 0.8;
/** A prime larger than any list. Stepping by it visits every slot, and keeps adjacent slots from sounding together. */
const STRIDE = 7919;
/** A melee unit's blows are heard when it is within this distance of its target's edge. */
const MELEE_REACH_METRES = 1.5;
/** How long the fight music lasts after the latest damage, and after a wave's horn. */
const [HURT_SECONDS, HORN_SECONDS] = [10, 25];

type Match = Snapshot['match'];

export type MusicState = 'calm' | 'fight' | 'over';

/** The parts of a Frame that the audio reads. */
export interface AudioFrame {
  interpolated: InterpolatedState;
  events: readonly GameEvent[];
  camera: Viewpoint;
  seconds: number;
}

/** The local player's part in the match. */
export interface Listener {
  team: number;
  hasWon: boolean;
}

/** Picks the few sounds worth playing in each frame of one match. */
export class SoundPicker implements SoundSink {
  /** Which music suits the match now. */
  musicState: MusicState = 'calm';
  private readonly spatialiser = new Spatialiser();
  /** This frame's nearest instance of each sound. */
  private readonly nearest = new Map<Sound, { nearness: number; x: number; z: number }>();
  private last: { snapshot: Snapshot; seconds: number } | null = null;
  private fightEndsAt = 0;

  /** `play` returns whether the sound got a voice. */
  constructor(readonly play: (sound: Sound, nearness?: number, pan?: number) => boolean) {}

  update(
    { interpolated, events, camera, seconds }: AudioFrame,
    { team, hasWon }: Listener,
    mode?: ModeAudio,
  ): void {
    const { last, spatialiser, nearest } = this;
    const { snapshot } = interpolated;
    const { match } = snapshot;
    const isOver = match.outcome !== Outcome.open || match.stage === Stage.interval;
    this.last = { snapshot, seconds };
    spatialiser.follow(camera);
    for (const { type, kind, x, z } of events) {
      this.offer(BY_EVENT[type][kind], x, z);
      if (type === 'unitHurt' || type === 'buildingHurt') this.extendFight(HURT_SECONDS, seconds);
    }
    if (last && !isOver && !match.paused) this.offerWorkSounds(interpolated, last.seconds, seconds);
    if (last && last.snapshot.match !== match) this.announceMatchChanges(last.snapshot.match, match, hasWon);
    if (last && last.snapshot !== snapshot) {
      this.offerAbilitySounds(last.snapshot, interpolated);
      mode?.pickSounds(this, last.snapshot, interpolated, team);
    }
    if (isOver) this.fightEndsAt = 0;
    this.musicState = isOver ? 'over' : seconds < this.fightEndsAt && !match.paused ? 'fight' : 'calm';

    const heard = [...nearest].sort(
      ([a, here], [b, there]) => b.level * b.priority * there.nearness - a.level * a.priority * here.nearness,
    );
    nearest.clear();
    let starts = 0;
    for (const [sound, { nearness, x, z }] of heard)
      if (this.play(sound, nearness, spatialiser.pan(x, z)) && ++starts === MAX_STARTS_PER_FRAME) break;
  }

  offer(sound: Sound | null, x: number, z: number): void {
    if (!sound) return;
    const nearness = Math.max(sound.minNearness, this.spatialiser.nearness(x, z));
    if (nearness > (this.nearest.get(sound)?.nearness ?? MIN_NEARNESS))
      this.nearest.set(sound, { nearness, x, z });
  }

  private extendFight(span: number, seconds: number): void {
    this.fightEndsAt = Math.max(this.fightEndsAt, seconds + span);
  }

  /** Using an ability restarts its cooldown. */
  private offerAbilitySounds(previous: Snapshot, { snapshot, x, z, rules, mode }: InterpolatedState): void {
    for (let seat = 0; seat < MAX_SEATS; seat++) {
      const before = chieftainIn(mode, previous, seat).readyTicks;
      const { readyTicks, chieftain } = chieftainIn(mode, snapshot, seat);
      rules.abilities.forEach(({ name }, ability) => {
        if (chieftain >= 0 && readyTicks[ability] > before[ability])
          this.offer(ABILITY_SOUNDS[name], x[chieftain], z[chieftain]);
      });
    }
  }

  private offerWorkSounds(interpolated: InterpolatedState, from: number, to: number): void {
    const { units, buildings } = interpolated.snapshot;
    const visitDue = ({ alive }: { alive: Uint16Array }, visit: (slot: number) => void): void => {
      const last = Math.floor((to / STROKE_SECONDS) * alive.length);
      const first = Math.max(Math.floor((from / STROKE_SECONDS) * alive.length), last - alive.length);
      for (let turn = first; turn < last; turn++) {
        const slot = ((turn % alive.length) * STRIDE) % alive.length;
        if (alive[slot]) visit(slot);
      }
    };
    visitDue(units, (slot) =>
      this.offer(workSoundOf(interpolated, slot), interpolated.x[slot], interpolated.z[slot]),
    );
    visitDue(buildings, (slot) => {
      if (buildings.percentBuilt[slot] < 100) return;
      this.offer(BY_BUILDING_KIND[buildings.kind[slot]].working, buildings.x[slot], buildings.z[slot]);
    });
  }

  soundHorn(): void {
    this.play(MATCH_SOUNDS.wave);
    this.extendFight(HORN_SECONDS, this.last?.seconds ?? 0);
  }

  private announceMatchChanges(was: Match, is: Match, hasWon: boolean): void {
    if (is.outcome !== was.outcome && is.outcome !== Outcome.open)
      return void this.play(resultSound(is.outcome, hasWon));
    if (was.stage === Stage.truce && is.stage === Stage.fight) this.soundHorn();
    if (is.stage === Stage.interval && was.stage !== Stage.interval) this.play(MATCH_SOUNDS.undecided);

    if (is.paused !== was.paused) this.play(is.paused ? MATCH_SOUNDS.paused : MATCH_SOUNDS.resumed);
  }
}

function resultSound(outcome: number, hasWon: boolean): Sound {
  if (outcome === Outcome.tie) return MATCH_SOUNDS.undecided;
  return hasWon ? MATCH_SOUNDS.victory : MATCH_SOUNDS.defeat;
}

function workSoundOf(interpolated: InterpolatedState, slot: number): Sound | null {
  const { kind, activity } = interpolated.snapshot.units;
  if (activity[slot] === Activity.working) return WORK_SOUNDS.hammer;
  if (activity[slot] === Activity.harvesting) return WORK_SOUNDS.sickle;
  if (interpolated.rules.units[kind[slot]].musicMetres > 0) return WORK_SOUNDS.piping;
  const { blow } = BY_UNIT_KIND[kind[slot]];
  return blow &&
    metresToTarget(interpolated, slot) <
      interpolated.rules.units[kind[slot]].radiusMetres + MELEE_REACH_METRES
    ? blow
    : null;
}

/** The distance from a unit to the edge of its target. */
function metresToTarget(
  { snapshot: { units, buildings }, x, z, rules }: InterpolatedState,
  slot: number,
): number {
  const target = units.target[slot];
  const other = slotOf(target);
  if (isUnit(target) && units.alive[other])
    return length(x[other] - x[slot], z[other] - z[slot]) - rules.units[units.kind[other]].radiusMetres;
  if (!isBuilding(target) || !buildings.alive[other]) return Infinity;
  const apart = Math.max(Math.abs(buildings.x[other] - x[slot]), Math.abs(buildings.z[other] - z[slot]));
  return apart - rules.buildings[buildings.kind[other]].halfMetres;
}
