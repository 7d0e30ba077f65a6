import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { clamp } from '../../../shared/netcode/clamp.ts';
import type { ReplayPlayer } from '../../../shared/records/replay/player.ts';
import { ticks } from '../../../shared/rules/scale.ts';
import type { ReplayMatch } from '../../records/replay-match.ts';
import { useAppState, useRefresh } from '../app-state.ts';
import { Icon, type IconName } from '../icon.tsx';
import { clock } from '../text.ts';
import { Timeline } from './timeline.tsx';

const [SLOWEST, FASTEST] = [0.25, 8];
const SKIP_TICKS = ticks(10);

function togglePause(player: ReplayPlayer): void {
  player.isPaused = !player.isPaused && !player.hasEnded;
  if (player.hasEnded) void player.seek(player.from);
}

const changeSpeed = (player: ReplayPlayer, factor: number): void =>
  void (player.speed = clamp(player.speed * factor, SLOWEST, FASTEST));

/** These keys are the viewer's before they are the game's, so they are caught on the way down. */
function useKeys(actions: Record<string, (() => void) | undefined>): void {
  const { refreshTimer } = useAppState();
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const { code, target, ctrlKey, metaKey, altKey } = event;
      const isForControl =
        target instanceof Element && target.closest(code === 'Space' ? 'button, dialog' : 'dialog');
      if (!actions[code] || isForControl || ctrlKey || metaKey || altKey) return;
      event.preventDefault();
      event.stopPropagation();
      actions[code]();
      refreshTimer.refreshNow();
    }
    addEventListener('keydown', onKeyDown, true);
    return () => removeEventListener('keydown', onKeyDown, true);
  });
}

export function ReplayControls({
  match,
  toggleHidden,
}: {
  match: ReplayMatch;
  toggleHidden: () => void;
}): JSX.Element {
  useRefresh();
  const { player } = match;
  const keys = {
    Space: () => togglePause(player),
    Minus: () => changeSpeed(player, 0.5),
    Equal: () => changeSpeed(player, 2),
    KeyJ: () => void player.seek(player.tick - SKIP_TICKS),
    KeyL: () => void player.seek(player.tick + SKIP_TICKS),
    KeyH: toggleHidden,
  };
  useKeys(keys);
  const button = (
    icon: IconName,
    label: string,
    keycap: string,
    press: () => void,
    isDisabled = false,
  ): JSX.Element => (
    <button
      class="round"
      title={`${label} (${keycap})`}
      aria-label={label}
      disabled={isDisabled}
      onClick={press}
    >
      <Icon name={icon} />
    </button>
  );
  return (
    <section class="panel replay-controls" aria-label="Replay">
      <Timeline match={match} />
      <div class="buttons">
        {player.hasEnded
          ? button('undo', 'Play again', 'Space', keys.Space)
          : button(
              player.isPaused ? 'play' : 'pause',
              player.isPaused ? 'Play' : 'Pause',
              'Space',
              keys.Space,
            )}
        <p class="time">
          {clock(player.tick - player.from)} / {clock(player.until - player.from)}
        </p>
        {button('minus', 'Slower', '-', keys.Minus, player.speed === SLOWEST)}
        <output aria-label="Speed">{player.speed}×</output>
        {button('plus', 'Faster', '=', keys.Equal, player.speed === FASTEST)}
        {button('eye', 'Hide the interface', 'H', keys.KeyH)}
      </div>
    </section>
  );
}
