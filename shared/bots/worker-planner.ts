import type { Command } from '../protocol/commands.ts';
import { fullHealth } from '../rules/building-stats.ts';
import { BuildingKind } from '../rules/buildings.ts';
import { FIELD_METRES, WORKERS_PER_FIELD } from '../rules/economy.ts';
import { Stage } from '../rules/match.ts';
import { ticks } from '../rules/scale.ts';
import { buildingTarget, NO_TARGET, unitTarget } from '../rules/targets.ts';
import { Activity, UnitKind } from '../rules/units.ts';
import { inSteps } from '../terrain/mesh.ts';
import { distance, MIDDLE, nearestFirst, type SeenEntity, type Survey } from './survey.ts';

/** Workers sent to a job get this long to arrive before more are sent. */
const RETRY_TICKS = ticks(10);
/** Units outside the towers' cover retreat when the horde is this near. */
const DANGER_METRES = 36;
const HOME_METRES = 18;
const SIEGE_METRES = 56;
/** Defenders attack when the enemies number less than this share of their own. */
const SORTIE_ODDS = 0.6;

/** Assigns a defender's workers to towers, fights, building and harvesting, and pulls them out of danger. */
export class WorkerPlanner {
  /** The tick at which workers were last sent to each job, by the job's name. */
  private readonly sentAt = new Map<string, number>();

  /** Without `usesOuterFields`, workers harvest only the fields near the middle. */
  think(survey: Survey, usesOuterFields: boolean): Command[] {
    return [
      ...this.manTowers(survey),
      ...this.fight(survey),
      ...this.buildAndRepair(survey),
      ...this.harvest(survey, usesOuterFields),
    ];
  }

  /** Whether workers may be sent to a job again. If so, this starts the job's retry timer. */
  private isDue({ snapshot }: Survey, job: string, retryTicks = RETRY_TICKS): boolean {
    const since = snapshot.tick - (this.sentAt.get(job) ?? -Infinity);
    if (since < retryTicks) return false;
    this.sentAt.set(job, snapshot.tick);
    return true;
  }

  /** Whether this bot should attend to a building: its own always, and a partner's only once in eight seconds. */
  private isOurs(survey: Survey, { seat, slot }: SeenEntity): boolean {
    return seat === survey.seat || (survey.snapshot.tick + slot * 31) % ticks(8) < ticks(0.5);
  }

  private manTowers(survey: Survey): Command[] {
    const { crew, percentBuilt } = survey.snapshot.buildings;
    return survey.towers.flatMap((tower): Command[] => {
      if (crew[tower.slot] !== NO_TARGET || percentBuilt[tower.slot] < 100 || !this.isOurs(survey, tower))
        return [];
      const workers = survey.spareWorkers(tower, 1);
      if (workers.length === 0 || !this.isDue(survey, `man ${tower.slot}`)) return [];
      return [{ type: 'man', units: survey.take(workers), queue: false, building: tower.slot }];
    });
  }

  private fight(survey: Survey): Command[] {
    const { rules } = survey;
    const commands: Command[] = [];
    const attackers =
      survey.snapshot.match.stage === Stage.fight ? survey.hordeNear(MIDDLE, SIEGE_METRES + 14) : [];
    const target =
      attackers.find(({ kind }) => kind === UnitKind.giant) ?? nearestFirst(attackers, MIDDLE).at(0);
    const fighters = survey.free.filter(
      (unit) => rules.units[unit.kind].weapon && distance(unit, MIDDLE) < SIEGE_METRES,
    );
    const hasHalted = target && survey.snapshot.units.target[target.slot] !== NO_TARGET;
    if (hasHalted && survey.hordeNear(target, 24).length < fighters.length * SORTIE_ODDS) {
      const units = survey.take(fighters);
      if (this.isDue(survey, 'sortie', ticks(2)))
        commands.push({ type: 'attack', units, queue: false, target: unitTarget(target.slot) });
    }

    const exposed = survey.free.filter(
      (unit) =>
        distance(unit, MIDDLE) > HOME_METRES &&
        (survey.hordeNear(unit, DANGER_METRES).length > 2 || !rules.units[unit.kind].isWorker),
    );
    const units = survey.take(exposed);
    if (units.length > 0 && this.isDue(survey, 'flee', ticks(1.5))) {
      const refuge = { x: MIDDLE.x + (survey.seat % 2 === 0 ? -5 : 5), z: MIDDLE.z + 7 };
      commands.push({ type: 'move', units, queue: false, ...inSteps(refuge) });
    }
    return commands;
  }

  private buildAndRepair(survey: Survey): Command[] {
    const { rules } = survey;
    const { buildings, units } = survey.snapshot;
    let hasSeenWall = false;
    return survey.buildings.flatMap((building): Command[] => {
      const { slot, kind } = building;
      const { wall } = rules.buildings[kind];
      const isFactory = kind === BuildingKind.factory;
      const isDamaged = buildings.health[slot] < fullHealth(rules, kind, buildings.level[slot]) * 0.85;
      if ((buildings.percentBuilt[slot] === 100 && !isDamaged) || !this.isOurs(survey, building)) return [];
      if (!isFactory && survey.hordeNear(building, wall ? 40 : 12).length > 0) return [];
      // One worker is enough for a wall, since he moves on to the next segment by himself.
      if (wall) {
        const isNext = !hasSeenWall && this.isDue(survey, 'wall', ticks(25));
        hasSeenWall = true;
        if (!isNext) return [];
      }
      const working = survey.clans.filter(
        (unit) => survey.is(unit, Activity.working) && units.target[unit.slot] === buildingTarget(slot),
      );
      const workers = survey.spareWorkers(building, Math.max(0, (isFactory ? 4 : 1) - working.length));
      if (workers.length === 0 || !this.isDue(survey, `work ${slot}`)) return [];
      return [{ type: 'work', units: survey.take(workers), queue: false, building: slot }];
    });
  }

  /** Sends idle workers to the nearest safe fields that have room. During a siege they are kept back to fight. */
  harvest(survey: Survey, usesOuterFields: boolean, isOurs = (_field: number): boolean => true): Command[] {
    if (survey.hordeNear(MIDDLE, SIEGE_METRES).length > 2) return [];
    const { fields } = survey.terrain;

    const order = [...fields.keys()]
      .filter(isOurs)
      .sort((a, b) => distance(fields[a], MIDDLE) - distance(fields[b], MIDDLE));
    return order.flatMap((field): Command[] => {
      const place = fields[field];
      if ((!usesOuterFields && place.yield > 1) || survey.hordeNear(place, DANGER_METRES + 14).length > 0)
        return [];
      const harvesters = survey.clans.filter(
        (unit) => survey.is(unit, Activity.harvesting) && distance(unit, place) < FIELD_METRES + 1,
      );
      const idle = survey.free.filter(
        (unit) => survey.rules.units[unit.kind].isWorker && survey.is(unit, Activity.none),
      );
      const workers = nearestFirst(idle, place).slice(0, Math.max(0, WORKERS_PER_FIELD - harvesters.length));
      if (workers.length === 0 || !this.isDue(survey, `field ${field}`, ticks(3))) return [];
      return [{ type: 'harvest', units: survey.take(workers), queue: false, field }];
    });
  }
}
