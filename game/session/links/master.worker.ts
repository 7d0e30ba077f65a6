import { PARTNER } from '../../../shared/bots/bot.ts';
import { createStandby, resumeWorld } from '../../../shared/master/checkpoint.ts';
import { Master } from '../../../shared/master/master.ts';
import { local, remote } from '../../../shared/master/receiver-profile.ts';
import { measureCapacity } from '../../../shared/master/speed-test.ts';
import { setupOf } from '../../../shared/modes/registry.ts';
import type { Connection } from '../../../shared/netcode/transport/connection.ts';
import type { Link } from '../../../shared/netcode/transport/link.ts';
import { stateOf } from '../../../shared/state/world-state.ts';
import type { FromWorker, ToWorker } from './master-messages.ts';

const FIGURES_EVERY_MS = 500;

const seats = new Map<number, { link: Link; connection: Connection }>();
const post = (message: FromWorker): void => postMessage(message);
const now = (): number => performance.now();
let master: Master | null = null;
let standby: ReturnType<typeof createStandby> | null = null;
let timers: Partial<Record<'tick' | 'figures', ReturnType<typeof setTimeout>>> = {};

function loop(running: Master): void {
  timers.tick = setTimeout(() => loop(running), Math.ceil(running.advance()));
}

function hold(running: Master, isHeld: boolean): void {
  clearTimeout(timers.tick);
  clearInterval(timers.figures);
  // After the seats that were posted with the start, so that nobody is away in the first tick.
  if (!isHeld)
    timers = {
      tick: setTimeout(() => loop(running), 10),
      figures: setInterval(postFigures, FIGURES_EVERY_MS),
    };
}

function postFigures(): void {
  const figures = [...seats].map(([seat, { connection }]) => {
    const { rttMs, jitterMs, counts } = connection;
    return { seat, rttMs, jitterMs, bytesOut: counts.bytesOut, bytesIn: counts.bytesIn };
  });
  post({ type: 'figures', seats: figures });
}

onmessage = ({ data: message }: MessageEvent<ToWorker>): void => {
  if (message.type === 'measure') return post({ type: 'answer', answer: measureCapacity(now) });
  if (message.type === 'start' || message.type === 'advance') {
    standby ??= createStandby(setupOf(message.settings), now);
    if (message.type === 'advance')
      return post({ type: 'answer', answer: standby.advance(message.migrationState) });
    // Beside whole snapshots, checkpoints are recent enough to be replayed to the end.
    const [state, setup] = [message.migrationState, setupOf(message.settings)];
    const world =
      state &&
      (setup.mode.exact || state.edition === 1 ? resumeWorld(setup, state) : standby.takeOver(state));
    if (!world) throw new Error('The checkpoint is invalid.');
    master = new Master(world, now);
    return hold(master, false);
  }
  if (message.type === 'capture') return post({ type: 'answer', answer: master && stateOf(master.world) });
  if (!master) return;
  if (message.type === 'hold') return hold(master, message.isHeld);
  if (message.type === 'outage') return master.outagePause.setOutage(message.isOutage);
  if (message.type === 'policy') return void (master.policy = message.policy);
  const { seat } = message;
  switch (message.type) {
    case 'attach': {
      const link: Link = { receive: null, send: (bytes) => post({ type: 'datagram', seat, bytes }) };
      seats.set(seat, {
        link,
        connection: master.attach({
          seat,
          link,
          salt: message.salt,
          profile: (message.local ? local : remote)(master.world.settings),
        }),
      });
      return;
    }
    case 'attachBot':
      return master.attachBot(seat, PARTNER);
    case 'detach':
      seats.delete(seat);
      return master.detach(seat);
    case 'datagram':
      return seats.get(seat)?.link.receive?.(message.bytes);
  }
};
