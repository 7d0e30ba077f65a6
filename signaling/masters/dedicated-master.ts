import { receiveMessageOnPort } from 'node:worker_threads';
import { PARTNER } from '../../shared/bots/bot.ts';
import { loadCheckpoint } from '../../shared/master/checkpoint.ts';
import { Master } from '../../shared/master/master.ts';
import { dedicated } from '../../shared/master/receiver-profile.ts';
import { registerSlots, setupOf } from '../../shared/modes/registry.ts';
import { createWorld } from '../../shared/modes/simulations.ts';
import { clamp } from '../../shared/netcode/clamp.ts';
import type { Clock } from '../../shared/netcode/clock.ts';
import type { Link } from '../../shared/netcode/transport/link.ts';
import { RoutedLink } from '../../shared/netcode/transport/routed-link.ts';
import { captureSave } from '../../shared/records/save.ts';
import { Outcome } from '../../shared/rules/match.ts';
import { REGISTER_SLOTS, TICK_MS, ticks } from '../../shared/rules/scale.ts';
import { navigationOf } from '../../shared/sim/world.ts';
import { OVER_WEBRTC, packFrames, type OutgoingDatagram } from './frame-batch.ts';
import type { Roster } from './masters.ts';
import type { Report, StartMessage, ToMaster } from './thread-messages.ts';

/** The most play that a crash can lose: for each 256 units, since a larger World takes longer to save, and at most. */
const [SAVE_EVERY_TICKS, MAX_UNSAVED_TICKS] = [ticks(3), ticks(20)];

/**
 * Does the work that is due, and returns the time of the next update. Null once the server has stopped the master.
 */
export type Update = () => number | null;

/**
 * One dedicated master, inside its thread. It wakes once a tick rather than for each datagram: a command cannot take
 * effect any sooner, and waking is a large part of a match's CPU cost.
 */

export function createDedicatedMaster(
  { settings, checkpoint, roster, port }: StartMessage,
  clock: Clock,
): Update {
  const loaded =
    checkpoint.length > 0 ? loadCheckpoint(setupOf(settings), checkpoint) : createWorld(settings);
  if (!loaded) throw new Error('The checkpoint is invalid.');
  const world = loaded;
  /**
   * While a datagram is handled, the clock is set back to its arrival, so that time in the inbox does not inflate
   * round trips.
   */
  let waitedMs = 0;
  const now: Clock = () => clock() - waitedMs;
  const master = new Master(world, now);
  const seats = new Map<number, { salt: number; relay: Link; peer: Link; link: RoutedLink }>();
  let bots: number[] = [];
  const outbox: OutgoingDatagram[] = [];

  function attachSeat(seat: number, salt: number): void {
    const relay: Link = { receive: null, send: (datagram) => outbox.push({ seat, datagram }) };
    const peer: Link = {
      receive: null,
      send: (datagram) => outbox.push({ seat: seat | OVER_WEBRTC, datagram }),
    };
    const link = new RoutedLink(relay, now);
    seats.set(seat, { salt, relay, peer, link });
    master.attach({ seat, salt, link, profile: dedicated(settings) });
  }

  function receive(frame: Uint8Array): void {
    const seat = seats.get(frame[0] & ~OVER_WEBRTC);
    const isOverWebRtc = frame[0] >= OVER_WEBRTC;
    // Nothing is sent over WebRTC until something has come that way.
    if (isOverWebRtc && !seat?.peer.receive) seat?.link.usePeer(seat.peer);
    (isOverWebRtc ? seat?.peer : seat?.relay)?.receive?.(frame.subarray(1));
  }

  function applyRoster(wanted: Roster): void {
    const salts = new Map(wanted.salts);
    for (const [seat, { salt }] of seats) {
      if (salts.get(seat) === salt) continue;
      seats.delete(seat);
      master.detach(seat);
    }
    for (const seat of bots) if (!wanted.bots.includes(seat)) master.detach(seat);
    for (const seat of wanted.bots) if (!bots.includes(seat)) master.attachBot(seat, PARTNER);
    bots = wanted.bots;
    master.policy = wanted.policy;
    for (const [seat, salt] of salts) if (!seats.has(seat)) attachSeat(seat, salt);
  }

  function postSave(isLast: boolean): void {
    const save = captureSave(world, navigationOf(world).terrain, {
      players: [],
      bots,
      savedBy: null,
      matchId: '',
    });
    const isOver = world.match.outcome !== Outcome.open;
    port.postMessage({
      frames: packFrames([]),
      ticks: 0,
      lateTicks: 0,
      isOver,
      save,
      isLast,
    } satisfies Report);
  }

  /** False if the master has been told to stop. */
  function readInbox(): boolean {
    for (let next; (next = receiveMessageOnPort(port)); waitedMs = 0) {
      const message = next.message as ToMaster;
      if (message.type === 'suspend') postSave(true);
      if (message.type === 'stop' || message.type === 'suspend') return false;
      if (message.type === 'roster') {
        applyRoster(message.roster);
      } else if (message.type === 'outage') {
        master.outagePause.setOutage(message.isOutage);
      } else {
        waitedMs = clamp(Date.now() - message.at, 0, TICK_MS);
        receive(message.frame);
      }
    }
    return true;
  }

  applyRoster(roster);
  const saveEvery = Math.min(
    MAX_UNSAVED_TICKS,
    (SAVE_EVERY_TICKS * registerSlots(settings)) / REGISTER_SLOTS,
  );
  let savedTick = world.match.tick;
  let dueAt = now();
  return () => {
    if (!readInbox()) return null;
    const before = world.match.tick;
    const waitMs = master.advance();
    const { tick, outcome } = world.match;
    const lateTicks = clamp(Math.floor((now() - dueAt) / TICK_MS), 0, tick - before);
    dueAt = now() + waitMs;
    const report = { ticks: tick - before, lateTicks, isOver: outcome !== Outcome.open };
    port.postMessage({ ...report, frames: packFrames(outbox.splice(0)), save: null } satisfies Report);
    if (tick - savedTick < saveEvery) return dueAt;
    // Saved after the snapshots are sent, so that it does not delay them.
    savedTick = tick;
    postSave(false);
    return dueAt;
  };
}
