import type { JSX } from 'preact';
import { FIRST_FORK, UPGRADED } from '../../../shared/rules/choices/forks.ts';
import { ACTIONS, type Action } from '../../input/actions.ts';
import type { HudContext, Tile } from '../../modes/mode-ui.ts';
import { Icon } from '../icon.tsx';
import { Portrait } from '../pictures.tsx';
import { changedStats, statsOf, isEntityName, purposeOf } from '../entity-info.ts';

/** A button for an action, labelled with its key. */
export function ActionButton(props: Tile & { hud: HudContext }): JSX.Element {
  const { commander, kilt, keyboard, tooltips, highlightedAction } = props.hud;
  const { name, icon, caption, cost, currency = 'coin', badge, isDimmed, isActive, tip } = props;
  const { upgrades, level = UPGRADED } = props;
  const { rules } = commander;
  const action: Action = ACTIONS[name];
  const fork = level >= FIRST_FORK ? rules.forks[level - FIRST_FORK] : undefined;
  const entity = isEntityName(name) ? name : fork?.name;
  const label = fork?.title ?? action.label;
  const keycap = keyboard.labelFor(name);
  const description = [entity && purposeOf(rules, entity), tip].filter(Boolean).join(' ');
  const subject = entity ?? upgrades;
  const tooltip = {
    title: label,
    description,
    entity: subject,
    stats: upgrades
      ? changedStats(rules, upgrades, fork ? UPGRADED : 0, level)
      : entity && statsOf(rules, entity),
    level: upgrades && level,
    kilt,
    cost,
    currency,
    keycap,
  };
  function press({ shiftKey }: MouseEvent): void {
    // `isActive` may be one refresh out of date.
    if (!(isActive && commander.cancel())) action.run?.(commander, shiftKey);
  }
  return (
    <button
      class={[
        'tile',
        name,
        entity && 'has-portrait',
        isDimmed && 'dim',
        highlightedAction.value === name && 'highlighted',
      ]
        .filter(Boolean)
        .join(' ')}
      aria-label={label}
      aria-pressed={isActive}
      data-repeats={action.repeats}
      {...tooltips.trigger(tooltip, press)}
    >
      {entity ? <Portrait of={entity} kilt={kilt} /> : icon && <Icon name={icon} />}
      {cost === undefined ? (
        <span class="caption">{caption ?? action.label}</span>
      ) : (
        <span class="caption price">
          <Icon name={currency} />
          {cost < 0 ? `+${-cost}` : cost}
        </span>
      )}
      {badge && <span class="count">{badge}</span>}
      {keycap && <kbd>{keycap}</kbd>}
    </button>
  );
}
