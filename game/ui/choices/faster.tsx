import type { JSX } from 'preact';
import { isSpectator } from '../../../shared/rules/scale.ts';
import type { HudContext } from '../../modes/mode-ui.ts';
import { useRefresh } from '../app-state.ts';
import { ActionButton } from '../commands/action-button.tsx';

/** The button shows the speed that the match has, and a badge for a higher one that is only asked for. */
export function Faster({ hud }: { hud: HudContext }): JSX.Element | null {
  useRefresh();
  const { speeds, seat } = hud.match;
  if (!speeds || isSpectator(seat)) return null;
  const { speed, highest } = speeds.agreed;
  const waiting =
    speeds.asked > speed
      ? ` You ask for ${speeds.asked}×.`
      : highest > speed
        ? ` A friend asks for ${highest}×.`
        : '';
  return (
    <div class="panel speed">
      <ActionButton
        hud={hud}
        name="faster"
        icon="speed"
        caption={`${speed}×`}
        badge={waiting && `${speeds.asked > speed ? speeds.asked : highest}×?`}
        tip={`Steps through 1, 2 and 3 times the speed. The match runs at the slowest that anyone asks for, now ${speed}×.${waiting}`}
      />
    </div>
  );
}
