import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Mark } from '../../../shared/records/replay/block-info.ts';
import { TICK_HZ, ticks } from '../../../shared/rules/scale.ts';
import type { ReplayMatch } from '../../records/replay-match.ts';
import { useRefresh } from '../app-state.ts';
import { Icon, type IconName } from '../icon.tsx';
import { clock, nameOf } from '../text.ts';

/** A mark leads to a little before what it marks. */
const LEAD_TICKS = ticks(3);
/** Of marks that are closer than one part in this many of the timeline, one is shown. */
const MARK_PLACES = 40;

/** Null for a type that this release does not know. */
function lookOf({ setup, room }: ReplayMatch, { type, value }: Mark): [IconName, string] | null {
  if (type === 'wave') return ['flag', `${setup.mode.waves?.title ?? 'Wave'} ${value}`];
  if (type === 'breach') return ['warning', 'A breach'];
  return type === 'chieftain' && value < setup.seats ? ['crown', `${nameOf(room, value)} is felled`] : null;
}

function marksOf(match: ReplayMatch): JSX.Element[] {
  const { player } = match;
  const { from, until } = player;
  const shown: Mark[] = [];
  const wavesFirst = player.replay.marks.toSorted(
    (a, b) => Number(b.type === 'wave') - Number(a.type === 'wave'),
  );
  for (const mark of wavesFirst)
    if (shown.every(({ tick }) => Math.abs(tick - mark.tick) * MARK_PLACES > until - from)) shown.push(mark);
  return shown
    .sort((a, b) => a.tick - b.tick)
    .flatMap((mark) => {
      const [icon, text] = lookOf(match, mark) ?? [];
      const label = `${text}, at ${clock(mark.tick - from)}`;
      return icon ? (
        <button
          key={mark.tick}
          class={mark.type}
          title={label}
          aria-label={label}
          style={{ '--at': (mark.tick - from) / (until - from) }}
          onClick={() => void player.seek(mark.tick - LEAD_TICKS)}
        >
          <Icon name={icon} />
        </button>
      ) : (
        []
      );
    });
}

/** The replay's slider, with a button above it for each wave, breach and fallen Chieftain. */
export function Timeline({ match }: { match: ReplayMatch }): JSX.Element {
  useRefresh();
  const { player } = match;
  const [elapsed, length] = [player.tick - player.from, player.until - player.from];
  const marks = useMemo(() => marksOf(match), [match]);
  return (
    <div class="timeline">
      <div class="marks">{marks}</div>
      <input
        type="range"
        aria-label="Replay time"
        aria-valuetext={`${clock(elapsed)} of ${clock(length)}`}
        min={0}
        max={Math.ceil(length / TICK_HZ)}
        step="any"
        value={player.hasEnded ? Math.ceil(length / TICK_HZ) : elapsed / TICK_HZ}
        onInput={({ currentTarget }) => void player.seek(player.from + currentTarget.valueAsNumber * TICK_HZ)}
        // While it has the focus, the camera's keys would not work.
        onPointerUp={({ currentTarget }) => currentTarget.blur()}
      />
    </div>
  );
}
