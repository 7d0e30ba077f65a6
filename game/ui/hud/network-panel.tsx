import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { inspect } from '../../inspect.ts';
import type { MatchScreen } from '../../match-screen.ts';
import { wireVersion } from '../../session/links/dial.ts';
import { onTimer } from '../../session/links/timer.ts';
import type { Match } from '../../session/match.ts';
import type { RoomSession } from '../../session/room-session.ts';
import { PURPOSES, SAMPLES_KEPT, total, type Rates } from '../../session/traffic.ts';
import { useAppState, useRefresh } from '../app-state.ts';
import { CopyButton } from '../copy-button.tsx';
import { nameOf, ROUTE_LABELS } from '../text.ts';

const COLOURS = ['#6fb7ff', '#f2c14e', '#8fdc62', '#ff7a5c', '#c79bf2', '#8d958f'];
const TRANSPORT_LABELS = { websocket: 'WebSocket', polling: 'Long-polling' };
/** Simulated delay is only as precise as the timer that releases packets, so the panel keeps a fast one running. */
const FINE_TIMER_MS = 5;

function Chart({ label, history }: { label: string; history: Rates[] }): JSX.Element {
  const top = Math.max(10, ...history.map(total));
  const layers = PURPOSES.map((_, layer) => {
    const height = (rates: Rates): number =>
      PURPOSES.slice(0, layer + 1).reduce((sum, each) => sum + rates[each], 0);
    const steps = history.map((rates) => `V${(1 - height(rates) / top).toFixed(3)}h1`).join('');
    return <path key={layer} fill={COLOURS[layer]} d={`M${SAMPLES_KEPT - history.length} 1${steps}V1z`} />;
  });
  const latest = history.at(-1);
  return (
    <figure>
      <figcaption>
        {label}: <b>{latest ? total(latest).toFixed(1) : '…'} kbit/s</b>
        <span class="small">top {top.toFixed(0)}</span>
      </figcaption>
      <svg
        viewBox={`0 0 ${SAMPLES_KEPT} 1`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`${label}, last minute`}
      >
        {layers.reverse()}
      </svg>
    </figure>
  );
}

function statsOf({ transport }: RoomSession, match: Match): Record<string, string> {
  const { connection, jitterBuffer } = match.replica;
  const recent = match.traffic.samples.slice(-5);
  const loss = recent.reduce((sum, sample) => sum + sample.loss, 0) / Math.max(1, recent.length);
  const { route } = match;
  return {
    Route: route === 'local' ? 'This browser is the master' : route ? ROUTE_LABELS[route] : 'None yet',
    Server: transport ? TRANSPORT_LABELS[transport] : 'Not connected',
    Ping: `${connection.rttMs.toFixed(0)} ms`,
    Jitter: `${connection.jitterMs.toFixed(0)} ms`,
    Loss: `${(loss * 100).toFixed(0)}%`,
    'Interpolation delay': `${jitterBuffer.delayMs.toFixed(0)} ms`,
    Resyncs: String(match.counts.resyncs),
  };
}

/** Leaves out names, addresses and tokens, and the room code, which would let a reader join. */
function diagnostics(session: RoomSession, match: Match, screen: MatchScreen | null): string {
  const { units, buildings, ...state } = inspect(session, screen);
  const report = {
    wireVersion,
    browser: navigator.userAgent,
    settings: match.room.settings,
    ...state,
    room: undefined,
    fields: undefined,
  };
  const network = {
    ...statsOf(session, match),
    added: match.conditions,
    lastSeconds: match.traffic.samples.slice(-5),
  };
  return JSON.stringify({ ...report, units: units.length, buildings: buildings.length, network }, null, 2);
}

export function NetworkPanel({
  session,
  match,
  close,
}: {
  session: RoomSession;
  match: Match;
  close: () => void;
}): JSX.Element {
  const { conditions, traffic, role } = match;
  const { matchScreen } = useAppState();
  useRefresh();
  const latest = traffic.samples.at(-1)?.incoming;
  useEffect(() => onTimer(FINE_TIMER_MS, () => undefined), []);
  return (
    <section class="panel network" aria-label="Network">
      <dl>
        {Object.entries(statsOf(session, match)).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {role.port?.figures.map(({ seat, rttMs, jitterMs }) => {
        const route = role.routes.get(seat)?.name;
        const latency = `${rttMs.toFixed(0)} ms, jitter ${jitterMs.toFixed(0)} ms`;
        return route && <p key={seat}>{`${nameOf(match.room, seat)}: ${ROUTE_LABELS[route]}, ${latency}`}</p>;
      })}
      <Chart label="From the master" history={traffic.samples.map((sample) => sample.incoming)} />
      <Chart label="To the master" history={traffic.samples.map((sample) => sample.outgoing)} />
      <ul class="legend">
        {PURPOSES.map((purpose, index) => (
          <li key={purpose}>
            <i style={{ background: COLOURS[index] }} /> {purpose} {latest?.[purpose].toFixed(1)}
          </li>
        ))}
      </ul>
      <label>
        Add delay: {conditions.delayMs * 2} ms there and back
        <input
          type="range"
          max="600"
          step="10"
          value={conditions.delayMs * 2}
          onInput={(event) => (conditions.delayMs = event.currentTarget.valueAsNumber / 2)}
        />
      </label>
      <label>
        Add loss: {Math.round(conditions.loss * 100)}% each way
        <input
          type="range"
          max="50"
          value={Math.round(conditions.loss * 100)}
          onInput={(event) => (conditions.loss = event.currentTarget.valueAsNumber / 100)}
        />
      </label>
      <div class="row">
        <CopyButton label="Copy diagnostics" text={() => diagnostics(session, match, matchScreen.peek())} />
        <button onClick={close}>Close</button>
      </div>
    </section>
  );
}
