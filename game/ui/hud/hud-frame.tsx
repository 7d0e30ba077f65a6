import { useSignal, useSignalEffect } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { kiltOf } from '../../../shared/protocol/room-seats.ts';
import { isSpectator } from '../../../shared/rules/scale.ts';
import type { ActionName } from '../../input/actions.ts';
import type { Commander } from '../../input/commander.ts';
import type { HudContext } from '../../modes/mode-ui.ts';
import type { ShownMatch } from '../../shown-match.ts';
import { KILTS } from '../../view/kilts.ts';
import { useAppState } from '../app-state.ts';
import { Tooltip } from './tooltip.tsx';
import { Tooltips } from './tooltips.ts';

export function useHudContext(match: ShownMatch, commander: Commander): HudContext {
  const kilt = KILTS[kiltOf(match.room, isSpectator(match.seat) ? 0 : match.seat)];
  const { keyboard } = useAppState();
  const tooltips = useMemo(() => new Tooltips(commander.rules.ground.land), []);
  useSignalEffect(
    () => void (commander.buildingOrders.previewedLevel = tooltips.shown.value?.tip.level ?? null),
  );
  const highlightedAction = useSignal<ActionName | null>(null);
  return useMemo(
    () => ({ match, commander, kilt, keyboard, tooltips, highlightedAction }),
    [commander, kilt],
  );
}

/** Stops a click from focusing a button, which would then take Space and Enter from the game. */
function preventButtonFocus(event: MouseEvent): void {
  if (event.target instanceof Element && event.target.closest('button:not(dialog *)')) event.preventDefault();
}

function suppressContextMenu(event: MouseEvent): void {
  if (!(event.target instanceof HTMLInputElement)) event.preventDefault();
}

/** The layer over the viewport that holds a HUD. */
export function HudFrame({ hud, children }: { hud: HudContext; children: ComponentChildren }): JSX.Element {
  const { refreshTimer } = useAppState();
  // A click refreshes at once, so that its effect shows without waiting for the timer.
  const refresh = (): void => refreshTimer.refreshNow();
  return (
    <div class="hud" onMouseDown={preventButtonFocus} onClick={refresh} onContextMenu={suppressContextMenu}>
      {children}
      <Tooltip tooltips={hud.tooltips} />
    </div>
  );
}
