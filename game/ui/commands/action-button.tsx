import type { JSX } from 'preact';
import { ACTIONS, type Action } from '../../input/actions.ts';
import type { HudContext, Tile } from '../../modes/mode-ui.ts';
import { Icon } from '../icon.tsx';
import { Portrait } from '../pictures.tsx';
import { figuresOf, isPiece, PIECES } from '../pieces.ts';

/** A button for an action, labelled with its key. */
export function ActionButton(props: Tile & { hud: HudContext }): JSX.Element {
  const { commander, kilt, keyboard, tooltips, highlightedAction } = props.hud;
  const { name, icon, word, cost, currency = 'coin', badge, isDim, isOn, tip, upgrades } = props;
  const action: Action = ACTIONS[name];
  const piece = isPiece(name) ? name : undefined;
  const keycap = keyboard.labelFor(name);
  const words = [piece && PIECES[piece].purpose, tip].filter(Boolean).join(' ');
  const about = piece ?? upgrades;
  const told = {
    title: action.label,
    words,
    piece: about,
    figures: about && figuresOf(commander.rules, about, upgrades ? 1 : 0),
    kilt,
    cost,
    currency,
    keycap,
  };
  function press({ shiftKey }: MouseEvent): void {
    // `isOn` may be a beat old.
    if (!(isOn && commander.cancel())) action.run?.(commander, shiftKey);
  }
  return (
    <button
      class={['tile', name, piece && 'piece', isDim && 'dim', highlightedAction.value === name && 'lit']
        .filter(Boolean)
        .join(' ')}
      aria-label={action.label}
      aria-pressed={isOn}
      {...tooltips.trigger(told, press)}
    >
      {piece ? <Portrait of={piece} kilt={kilt} /> : icon && <Icon name={icon} />}
      {cost === undefined ? (
        <span class="word">{word ?? action.label}</span>
      ) : (
        <span class="word price">
          <Icon name={currency} />
          {cost < 0 ? `+${-cost}` : cost}
        </span>
      )}
      {badge && <span class="count">{badge}</span>}
      {keycap && <kbd>{keycap}</kbd>}
    </button>
  );
}
