import type { ComponentChildren, JSX } from 'preact';
import { ACTIONS, type Action, type ActionName } from '../input/actions.ts';
import { engravingOf, keyOf } from '../input/bindings.ts';
import type { Commander } from '../input/commander.ts';

interface Props {
  commander: Commander;
  name: ActionName;
  /** In place of the action's own label, on the button alone. */
  children?: ComponentChildren;
  cost?: number;
  /** It is dimmed, but still answers, so that a press says what is lacking. */
  isDim?: boolean;
  tip?: string;
}

/** A button for an action, with its key. It never takes the focus from the field by a click. */
export function ActionButton({ commander, name, children, cost, isDim, tip }: Props): JSX.Element {
  const action: Action = ACTIONS[name];
  return (
    <button
      class={isDim ? 'action dim' : 'action'}
      aria-label={action.label}
      aria-description={tip}
      onMouseDown={(event) => event.preventDefault()}
      onClick={({ shiftKey }) => action.run?.(commander, shiftKey)}
    >
      <span>{children ?? action.label}</span>
      <span>
        {keyOf(name) && <kbd>{engravingOf(keyOf(name))}</kbd>}{' '}
        {cost !== undefined && <b class="cost">{cost}</b>}
      </span>
      {tip && (
        <span class="tip">
          <b>{action.label}.</b> {tip}
        </span>
      )}
    </button>
  );
}
