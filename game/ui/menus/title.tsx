import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { MODE_NAMES, modeOf } from '../../../shared/modes/registry.ts';
import { isWatchLink, readRoomCode, strayCharacters } from '../../../shared/protocol/room-code.ts';
import { defaultSettings } from '../../address.ts';
import { LAST_NIGHT, MODE_UIS } from '../../modes/registry.ts';
import type { RoomSession } from '../../session/room-session.ts';
import { settings } from '../../settings.ts';
import { Heading } from '../card.tsx';
import { Icon } from '../icon.tsx';
import { Portrait } from '../pictures.tsx';
import { Continue, RecordsPanel } from '../records/records-panel.tsx';
import { PublicRooms } from './public-rooms.tsx';

function whyNoCode(typed: string): string {
  const strays = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(strayCharacters(typed));
  return `That is not a room code. ${strays ? `No code has ${strays} in it.` : 'A code has six letters and digits, like KM4T7X.'}`;
}

export function JoinForm({ session }: { session: RoomSession }): JSX.Element {
  const [typed, setTyped] = useState('');
  const [problem, setProblem] = useState('');
  function join(event: Event): void {
    event.preventDefault();
    const code = readRoomCode(typed);
    setProblem(code === null ? whyNoCode(typed) : '');
    if (code !== null) session.begin({ type: 'join', code, watch: isWatchLink(typed) });
  }
  return (
    <form onSubmit={join}>
      <label for="code">Have an invite? Paste it, or type its code</label>
      <div class="row">
        <input
          id="code"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
        />
        <button>Join</button>
      </div>
      {problem && (
        <p class="error" role="alert">
          {problem}
        </p>
      )}
    </form>
  );
}

/** Starts at once, at the largest size that this machine can hold. */
function LastNight({ session }: { session: RoomSession }): JSX.Element {
  const [isMeasuring, setMeasuring] = useState(false);
  async function begin(): Promise<void> {
    setMeasuring(true);
    await session.capacity.measure();
    const { sizes } = MODE_UIS[LAST_NIGHT.mode];
    const size = sizes &&
      session.capacity.units.peek() !== null && { [sizes.name]: session.capacity.pick(sizes.values) };
    const settings = { ...defaultSettings(LAST_NIGHT.mode), ...LAST_NIGHT, ...size };
    if (session.state.peek().phase === 'idle') session.begin({ type: 'host', settings, start: { bots: [] } });
  }
  return (
    <button translate class="main mode last-night" aria-busy={isMeasuring} onClick={() => void begin()}>
      <Icon name="moon" />
      <strong>The last night</strong>
      <span>
        {isMeasuring
          ? 'Seeing how many this machine can hold…'
          : 'One fort, six minutes, thousands at the walls.'}
      </span>
    </button>
  );
}

export function Title({ session, playAlone }: { session: RoomSession; playAlone: () => void }): JSX.Element {
  return (
    <div class="title">
      <header>
        <Heading>Glenhold</Heading>
        <p class="tagline" translate>
          Hold the glen. Save the haggis.
        </p>
      </header>
      <LastNight session={session} />
      <div class="quick-starts">
        {' '}
        <Continue library={session.library} />
        <button translate class="mode play-now" onClick={playAlone}>
          <Icon name="play" />
          <strong>Play now</strong>
          <span>
            {settings.value.learned.length > 0
              ? 'An easy match on your own.'
              : 'On your own, and learn as you go.'}
          </span>
        </button>
      </div>{' '}
      <div class="quick-starts">
        {Object.entries(MODE_UIS).map(
          ([mode, { TitleButton }]) => TitleButton && <TitleButton key={mode} session={session} />,
        )}
      </div>
      <div class="modes" translate>
        {MODE_NAMES.filter((mode) => !MODE_UIS[mode].TitleButton).map((mode) => (
          <button
            key={mode}
            class="mode"
            title={modeOf({ mode }).summary}
            onClick={() => session.begin({ type: 'host', settings: defaultSettings(mode) })}
          >
            <Portrait of={MODE_UIS[mode].emblem} />
            <strong>Host {modeOf({ mode }).title}</strong>
          </button>
        ))}
      </div>
      <JoinForm session={session} />
      <div class="side-panels">
        <RecordsPanel library={session.library} />
        <PublicRooms session={session} />
      </div>
    </div>
  );
}
