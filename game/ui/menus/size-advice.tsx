import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { MatchSettings } from '../../../shared/rules/settings.ts';
import type { ModeUi } from '../../modes/mode-ui.ts';
import type { RoomSession } from '../../session/room-session.ts';
import { thousands } from '../text.ts';

interface Props {
  session: RoomSession;
  settings: MatchSettings;
  sizes: NonNullable<ModeUi['sizes']>;
}

/** Tells the host what size their machine can hold, and offers it. */
export function SizeAdvice({ session, settings, sizes }: Props): JSX.Element | null {
  const { capacity } = session;
  useEffect(() => void capacity.measure(), []);
  if (capacity.units.value === null) return null;
  const [chosen, best] = [Number(settings[sizes.name]), capacity.pick(sizes.values)];
  const isTooMany = chosen > capacity.units.value;
  return (
    <div class="row size-advice">
      <p class={isTooMany ? 'small error' : 'small'}>
        {isTooMany
          ? `With ${thousands(chosen)}, this machine may slow the match.`
          : `This machine can hold ${thousands(Math.max(best, chosen))}.`}
      </p>
      {chosen !== best && (
        <button onClick={() => session.send('configure', { settings: { [sizes.name]: best } })}>
          Choose {thousands(best)}
        </button>
      )}
    </div>
  );
}
