import { living } from '../../shared/netcode/replication/snapshot.ts';
import { forksOf, salePrice } from '../../shared/rules/building-stats.ts';
import { BuildingKind } from '../../shared/rules/buildings.ts';
import { COMMAND_ERRORS } from '../../shared/rules/command-errors.ts';
import { UPGRADED } from '../../shared/rules/choices/forks.ts';
import { hasSeat } from '../../shared/rules/match.ts';
import { MAP_MIDDLE } from '../../shared/rules/scale.ts';
import { NO_TARGET } from '../../shared/rules/targets.ts';
import { PREFERENCE_NAMES } from '../../shared/rules/weapons.ts';
import type { InputContext } from './context.ts';
import type { Selector } from './selector.ts';

/** With no men selected, this many go to mend. */
const MENDERS = 12;

/** Mans, upgrades, forks, sells and mends the selected buildings. */
export class BuildingOrders {
  /** The level that the player is thinking of buying. */
  previewedLevel: number | null = null;

  constructor(
    private readonly context: InputContext,
    private readonly selector: Selector,
  ) {}

  get emptyTowers(): number[] {
    const { crew } = this.context.interpolated().snapshot.buildings;
    return this.towers.filter((slot) => crew[slot] === NO_TARGET);
  }

  get upgradable(): number[] {
    const { level, percentBuilt } = this.context.interpolated().snapshot.buildings;
    return this.towers.filter((slot) => level[slot] === 0 && percentBuilt[slot] === 100);
  }

  /** The upgraded towers that are of one kind with the first of them. */
  get forkable(): number[] {
    const { kind, level } = this.context.interpolated().snapshot.buildings;
    return this.towers
      .filter((slot) => level[slot] === UPGRADED)
      .filter((slot, _, [first]) => kind[slot] === kind[first]);
  }

  /** The forks that those can take. */
  get forks(): number[] {
    const { snapshot, rules } = this.context.interpolated();
    return this.forkable.slice(0, 1).flatMap((slot) => forksOf(rules, snapshot.buildings.kind[slot]));
  }

  /** That of the first selected tower. */
  get preference(): number {
    return this.context.interpolated().snapshot.buildings.preference[this.towers[0]] ?? 0;
  }

  get saleable(): number[] {
    const { context } = this;
    const { buildings, match } = context.interpolated().snapshot;
    return this.selector.buildings.filter(
      (slot) =>
        (buildings.kind[slot] !== BuildingKind.factory || buildings.percentBuilt[slot] < 100) &&
        buildings.team[slot] === context.team() &&
        (!hasSeat(match.guardedMask, context.seat) || buildings.seat[slot] === context.seat),
    );
  }

  get towers(): number[] {
    const { kind } = this.context.interpolated().snapshot.buildings;
    return this.selector.buildings.filter(
      (slot) => this.context.interpolated().rules.buildings[kind[slot]].weapon,
    );
  }

  priceOf(slots: readonly number[]): number {
    const { kind, level, health, percentBuilt } = this.context.interpolated().snapshot.buildings;
    return slots.reduce(
      (sum, slot) =>
        sum +
        salePrice(
          this.context.interpolated().rules,
          kind[slot],
          level[slot],
          health[slot],
          percentBuilt[slot],
        ),
      0,
    );
  }

  /** Sends a worker to each empty tower. Of one tower that has its man, it calls him down. */
  changeCrew(): void {
    const { context, selector, towers, emptyTowers } = this;
    const { building } = selector;
    const { x, z } = context.interpolated().snapshot.buildings;
    if (towers.length === 0) return context.hint('Select a tower first.');
    if (emptyTowers.length === 0)
      return building < 0
        ? context.hint('They all have their men.')
        : context.send({ type: 'unman', building });
    const place = { x: x[emptyTowers[0]], z: z[emptyTowers[0]] };
    const units = selector.workersFor(place, emptyTowers.length);
    if (units.length === 0) return context.hint(COMMAND_ERRORS.notHandy);
    context.send(
      building < 0
        ? { type: 'manMany', units, buildings: emptyTowers }
        : { type: 'man', units, queue: false, building },
      place,
    );
  }

  upgrade(): void {
    const { building, buildings } = this.selector;
    if (buildings.length === 0) return this.context.hint('Select a building first.');
    this.context.send(building < 0 ? { type: 'upgradeMany', buildings } : { type: 'upgrade', building });
  }

  /** `choice` is an index in `forks`. */
  fork(choice: number): void {
    const fork = this.forks.at(choice);
    if (fork === undefined) this.context.hint('Select an upgraded tower first.');
    else this.context.send({ type: 'fork', buildings: this.forkable, fork });
  }

  nextPreference(): void {
    const [buildings, preference] = [this.towers, (this.preference + 1) % PREFERENCE_NAMES.length];
    if (buildings.length === 0) this.context.hint('Select a tower first.');
    else this.context.send({ type: 'prefer', buildings, preference });
  }

  /** Asks first, unless it is one wall stone, or a site that gives its whole cost back. */
  sell(): void {
    const { context, selector, saleable } = this;
    const { building, buildings: selected } = selector;
    if (selected.length === 0) return context.hint('Select a building first.');
    const { buildings } = context.interpolated().snapshot;
    function send(): void {
      const left = selector.buildings.filter((slot) => selected.includes(slot));
      if (left.length > 0)
        context.send(building < 0 ? { type: 'sellMany', buildings: left } : { type: 'sell', building });
    }
    const { title, wall } = context.interpolated().rules.buildings[buildings.kind[selected[0]]];
    if (saleable.length === 0 || (building >= 0 && (wall || buildings.percentBuilt[building] < 100)))
      return send();
    const bothies = living(buildings).filter((slot) => buildings.kind[slot] === BuildingKind.bothy);
    const takesLastBothy = bothies.length > 0 && bothies.every((slot) => saleable.includes(slot));
    const [subject, fetches] =
      building < 0
        ? [`${saleable.length} buildings`, 'They fetch']
        : [`the ${title.toLowerCase()}`, 'It fetches'];
    const warning = takesLastBothy
      ? ` ${building < 0 ? 'One' : 'It'} is the only bothy, so nobody can be recruited without it.`
      : '';
    context.confirm(
      {
        title: `Sell ${subject}?`,
        detail: `${fetches} ${this.priceOf(saleable)} coins.${warning}`,
        yes: building < 0 ? 'Sell them' : 'Sell it',
      },
      send,
    );
  }

  /** Sends the selected workers or, with none, the least busy near the last breach. */
  mendAll(): void {
    const { context } = this;
    const { breachX, breachZ } = context.interpolated().snapshot.match;
    const units = this.selector.workersFor({ x: breachX || MAP_MIDDLE, z: breachZ || MAP_MIDDLE }, MENDERS);
    if (units.length === 0) context.hint('You have no Scotsman free to mend.');
    else context.send({ type: 'mendAll', units });
  }
}
