import type { JSX } from 'preact';
import { forkOf, fullHealth } from '../../../shared/rules/building-stats.ts';
import { BuildingKind } from '../../../shared/rules/buildings.ts';
import { isSpectator, Team } from '../../../shared/rules/scale.ts';
import { NO_TARGET } from '../../../shared/rules/targets.ts';
import { Activity } from '../../../shared/rules/units.ts';
import type { Commander } from '../../input/commander.ts';
import { ControlScheme } from '../../input/control-scheme.ts';
import { usesTouch } from '../../input/devices/device.ts';
import type { HudContext } from '../../modes/mode-ui.ts';
import { uiOf } from '../../modes/registry.ts';
import { useRefresh } from '../app-state.ts';
import { Bar } from '../hud/gauge.tsx';
import { Icon } from '../icon.tsx';
import { Portrait } from '../pictures.tsx';
import { purposeOf, statsOf, ENTITY_INFO, type EntityName } from '../entity-info.ts';
import { forDevice } from '../text.ts';
import { ActionButton } from './action-button.tsx';
import { forkTiles } from './tiles.ts';

/** The selected units of one kind, or the selected buildings of one kind. */
interface SelectionGroup {
  entity: EntityName;
  title: string;
  count: number;
  level: number;
  health: number;
  full: number;
  /** Narrows the selection to this group. */
  narrow?: () => void;
}

function groupsOf({ context, selector, rules }: Commander): SelectionGroup[] {
  const { units, buildings } = context.interpolated().snapshot;
  const { units: selected, buildings: sites } = selector;
  if (sites.length > 0) {
    return rules.buildings.flatMap(({ name, title }, kind) => {
      const slots = sites.filter((slot) => buildings.kind[slot] === kind);
      const total = (of: (slot: number) => number): number => slots.reduce((sum, slot) => sum + of(slot), 0);
      const level = Math.min(...slots.map((slot) => buildings.level[slot]));
      if (slots.length === 0) return [];
      const fork = slots.every((slot) => buildings.level[slot] === level) ? forkOf(rules, kind, level) : null;
      return {
        entity: fork?.name ?? name,
        title: `${fork?.title ?? title}${slots.length > 1 ? ` × ${slots.length}` : ''}${level && !fork ? ', upgraded' : ''}`,
        count: slots.length,
        level,
        health: total((slot) => buildings.health[slot]),
        full: total((slot) => fullHealth(rules, kind, buildings.level[slot])),
        narrow: sites.length > 1 ? (): void => selector.selectBuildings(slots) : undefined,
      };
    });
  }
  return rules.units.flatMap(({ name, title, health: full }, kind) => {
    const slots = selected.filter((slot) => units.kind[slot] === kind);
    const count = slots.length;
    const health = slots.reduce((sum, slot) => sum + units.health[slot], 0);
    const narrow = (): void => selector.select(slots);
    return count
      ? {
          entity: name,
          title: count > 1 ? `${title} × ${count}` : title,
          count,
          level: 0,
          health,
          full: full * count,
          narrow,
        }
      : [];
  });
}

function buildingStatus({ context, rules }: Commander, slot: number): string {
  const { kind, percentBuilt, crew, recruits, team } = context.interpolated().snapshot.buildings;
  if (percentBuilt[slot] < 100) return `${percentBuilt[slot]}% built.`;
  if (rules.buildings[kind[slot]].weapon) return crew[slot] === NO_TARGET ? 'It needs a man.' : 'Manned.';
  if (kind[slot] !== BuildingKind.bothy || team[slot] !== context.team()) return '';
  return `${recruits[slot] ? `Recruiting ${recruits[slot]}. ` : ''}${forDevice('Right click', 'Tap')} to set its rally point.`;
}

/** Describes what the next click or tap in the viewport will do. */
function hintText(commander: Commander, isTimeToHarvest: boolean): string {
  const { context, selector, builder, aiming, chieftain, rules } = commander;
  const { units, buildings } = context.interpolated().snapshot;
  const cancel = forDevice(' Right click cancels.', '');
  if (builder.kind === BuildingKind.dyke) return `Drag to lay a line.${cancel}`;
  if (builder.kind !== null)
    return forDevice(`Click to build, with Shift for more.${cancel}`, 'Tap or drag it into place.');
  if (context.scheme() === ControlScheme.spectator)
    return chieftain.followed === 'selection' && selector.units.length > 0
      ? 'The camera follows, until you move it.'
      : `You are watching. ${forDevice('Click', 'Tap')} a unit to follow it.`;
  if (chieftain.ability !== null)
    return `${forDevice('Click', 'Tap')} ${rules.abilities[chieftain.ability].aim === 'unit' ? 'a foe to charge' : 'where to throw it'}.${cancel}`;
  if (aiming === 'box') return 'Drag a box round them.';
  if (aiming)
    return `${forDevice('Click', 'Tap')} where to ${aiming === 'ping' ? 'ping' : 'fight your way to'}.${cancel}`;
  if (selector.building >= 0) return buildingStatus(commander, selector.building);
  if (selector.buildings.length > 0) return '';
  const hasWork = buildings.alive.length > 0 && context.team() === Team.clans;
  if (selector.units.length === 0)
    return hasWork && isTimeToHarvest && !units.activity.includes(Activity.harvesting)
      ? 'Nobody is harvesting.'
      : '';
  const canWork = hasWork && selector.units.some((slot) => rules.units[units.kind[slot]].isWorker);
  return `${forDevice('Right click', 'Tap')} to ${canWork ? 'move, attack, harvest, repair or man' : 'move or attack'}.`;
}

function GroupButton({ hud, group }: { hud: HudContext; group: SelectionGroup }): JSX.Element {
  const { commander, kilt, tooltips } = hud;
  const { entity, title, count, level, health, full, narrow } = group;
  const tip = {
    title: ENTITY_INFO[entity].title,
    description: purposeOf(commander.rules, entity),
    entity,
    stats: statsOf(commander.rules, entity, level),
    kilt,
  };
  return (
    <button
      class="unit-button"
      aria-label={`${title}, health ${health} of ${full}`}
      {...tooltips.trigger(tip, narrow)}
    >
      <Portrait of={entity} kilt={kilt} />
      {count > 1 && <span class="count">{count}</span>}
      <Bar share={health / full} />
    </button>
  );
}

/** Shows the selection and, for touch input, the buttons that replace the right mouse button. */
export function SelectionPanel(hud: HudContext): JSX.Element {
  useRefresh();
  const { commander } = hud;
  const { builder, selector } = commander;
  const isBusy = builder.kind !== null || commander.isAiming;
  const groups = isBusy ? [] : groupsOf(commander);
  const forks = groups.length === 1 ? forkTiles(commander) : [];
  const { snapshot } = commander.context.interpolated();
  const isTimeToHarvest = uiOf(hud.match.room.settings).isTimeToHarvest?.(snapshot) ?? true;
  const text = hintText(commander, isTimeToHarvest && hud.match.terrain.fields.length > 0);
  return (
    <section class="selection" aria-label="Selection">
      {usesTouch.value && !isBusy && !isSpectator(commander.context.seat) && (
        <button class="round" aria-label="Select with a box" onClick={() => commander.aim('box')}>
          <Icon name="box" />
        </button>
      )}
      {(groups.length > 0 || text) && (
        <div class={isBusy ? 'panel busy' : 'panel'}>
          {groups.map((group) => (
            <GroupButton key={group.entity} hud={hud} group={group} />
          ))}
          <div class={groups.length > 1 ? 'summary mixed' : 'summary'}>
            {groups.length > 0 && (
              <h2>
                {groups.length > 1
                  ? `${selector.buildings.length || selector.units.length} selected`
                  : groups[0].title}
              </h2>
            )}
            {groups.length === 1 && (
              <p class="health">
                <Icon name="heart" /> {groups[0].health} / {groups[0].full}
              </p>
            )}
            <p class="small">{text}</p>
          </div>
          {forks.length > 0 && (
            <div class="tiles" role="group" aria-label="Forks" style={{ '--columns': forks.length }}>
              {forks.map((tile) => (
                <ActionButton key={tile.name} hud={hud} {...tile} />
              ))}
            </div>
          )}
          {usesTouch.value && (isBusy || groups.length > 0) && (
            <button
              class="round"
              aria-label={isBusy ? 'Cancel' : 'Deselect'}
              onClick={() => commander.cancel() || selector.select([])}
            >
              <Icon name="close" />
            </button>
          )}
          {builder.pinned && (
            <button class="main" onClick={() => builder.confirm()}>
              <Icon name="check" />
              Build here
            </button>
          )}
        </div>
      )}
    </section>
  );
}
