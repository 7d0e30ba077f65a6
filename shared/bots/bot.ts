import type { Command } from '../protocol/commands.ts';
import type { Snapshot } from '../state/snapshot.ts';
import type { BuildingName } from '../rules/buildings.ts';
import { Outcome, type MatchSettings } from '../rules/match.ts';
import { Team } from '../rules/scale.ts';
import { Stage, teamOf } from '../modes/versus/rules.ts';
import type { Terrain } from '../terrain/mesh.ts';
import { WorkerPlanner } from './worker-planner.ts';
import { Survey } from './survey.ts';
import { spend } from './purchase-planner.ts';
import { AttackerBot } from '../modes/versus/attacker-bot.ts';

export interface BotStyle {
  /** What it leaves in a purse that it shares with a person. */
  reserve: number;
  /** The towers that it builds, in turn. */
  towers: readonly BuildingName[];
}

export const COMPETENT: BotStyle = {
  reserve: 0,
  towers: ['slinger', 'mortar', 'slinger', 'launcher', 'mortar', 'chute'],
};
export const PARTNER: BotStyle = { ...COMPETENT, reserve: 200 };

/**
 * A player that reads snapshots and answers with commands, as a person does. It remembers nothing
 * that it cannot do without, so it can start again at any moment beside a new master.
 */
export class Bot {
  private readonly workers = new WorkerPlanner();
  private readonly attacker = new AttackerBot();

  constructor(
    private readonly settings: MatchSettings,
    private readonly terrain: Terrain,
    private readonly seat: number,
    private readonly style: BotStyle,
  ) {}

  think(snapshot: Snapshot): Command[] {
    const { settings, terrain, seat } = this;
    const { outcome, paused, stage, turn } = snapshot.match;
    if (outcome !== Outcome.open || paused || stage === Stage.interval) return [];
    const survey = new Survey(settings, terrain, snapshot, seat);
    if (teamOf(settings.mode, turn, seat) === Team.horde) return this.attacker.think(survey);
    return [...this.workers.think(survey), ...spend(survey, this.style)];
  }
}
