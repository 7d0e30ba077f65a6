import type { JSX } from 'preact';
import { ACTIONS, type Action, type ActionName } from '../../input/actions.ts';
import { engravingOf, keyOf } from '../../input/bindings.ts';
import type { Commander } from '../../input/commander.ts';
import type { Kilt } from '../../view/kilts.ts';
import { withTip } from '../hud/tooltip.tsx';
import { Icon, type IconName } from '../icon.tsx';
import { lit } from '../lessons/lessons.tsx';
import { Portrait } from '../pictures.tsx';
import { figuresOf, isPiece, PIECES, type PieceName } from '../pieces.ts';

/** How an action looks just now. All plain values, so that a tile that has not changed is not drawn again. */
export interface Tile {
  name: ActionName;
  /** An action named after a unit or a building has its portrait instead. */
  icon?: IconName;
  /** Under the picture, where there is no cost. */
  word?: string;
  /** Below zero, it pays. */
  cost?: number;
  currency?: IconName;
  badge?: string;
  /** It is dimmed, but still answers, so that a press says what is lacking. */
  isDim?: boolean;
  /** The next click on the field is its. */
  isOn?: boolean;
  tip?: string;
  /** The tower whose upgraded figures the tip gives. */
  upgrades?: PieceName;
}

/** A button for an action, with its key. */
export function ActionButton(props: Tile & { commander: Commander; kilt?: Kilt }): JSX.Element {
  const {
    commander,
    kilt,
    name,
    icon,
    word,
    cost,
    currency = 'coin',
    badge,
    isDim,
    isOn,
    tip,
    upgrades,
  } = props;
  const action: Action = ACTIONS[name];
  const piece = isPiece(name) ? name : undefined;
  const keycap = engravingOf(keyOf(name));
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
      class={['tile', name, piece && 'piece', isDim && 'dim', lit.value === name && 'lit']
        .filter(Boolean)
        .join(' ')}
      aria-label={action.label}
      aria-pressed={isOn}
      {...withTip(told, press)}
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
