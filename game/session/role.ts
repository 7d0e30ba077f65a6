import { livingMaster } from '../../shared/netcode/migration/election.ts';
import type { Link } from '../../shared/netcode/transport/link.ts';
import { DATAGRAM_RATE, datagramCost, TokenBucket } from '../../shared/netcode/transport/token-bucket.ts';
import { policyOf } from '../../shared/protocol/room-policy.ts';
import { guestSalts, masterSeat, saltFor, type RoomState } from '../../shared/protocol/room-state.ts';
import type { MasterPort } from './links/master-port.ts';
import { Route, type Signaling } from './links/route.ts';
import { now as clock } from './links/timer.ts';

/** This page's part in one epoch: the Link that its replica uses, and the Routes that it keeps up. */
export interface Role {
  readonly link: Link;
  /** By the other end's seat. */
  readonly routes: ReadonlyMap<number, Route>;
  /** Null for a guest. */
  readonly port: MasterPort | null;
  update(room: RoomState): void;
  close(): void;
}

export function guestRole(signaling: Signaling, room: RoomState, page: number): Role {
  const route = new Route(signaling, masterSeat(room), saltFor(room, page), true);
  const routes = new Map([[route.seat, route]]);
  const close = (): void => {
    route.close();
    routes.clear();
  };
  const update = (latest: RoomState): void => {
    if (!latest.isDedicated && !livingMaster(latest)) close();
  };
  return { link: route.link, routes, port: null, update, close };
}

/** The master's page only passes packets between its Worker and each guest's Route. */
export function masterRole(signaling: Signaling, room: RoomState, port: MasterPort): Role {
  const routes = new Map<number, Route>();
  let bots: number[] = [];

  function serve(seat: number, salt: number): void {
    const route = new Route(signaling, seat, salt, false);
    const toWorker = port.attach(seat, salt, false);
    // The server holds back a flood on the relay, but never sees one over WebRTC.
    const rate = new TokenBucket(...DATAGRAM_RATE, clock);
    route.link.receive = (packet) => {
      if (rate.spend(datagramCost(packet.length))) toWorker.send(packet);
    };
    toWorker.receive = (packet) => route.link.send(packet);
    routes.set(seat, route);
  }

  function drop(route: Route): void {
    route.close();
    port.detach(route.seat);
    routes.delete(route.seat);
  }

  return {
    link: port.attach(room.master.seat, saltFor(room, room.master.page), true),
    routes,
    port,
    update(latest) {
      const salts = guestSalts(latest);
      for (const route of routes.values()) if (salts.get(route.seat) !== route.salt) drop(route);
      for (const seat of bots) if (!latest.bots.includes(seat)) port.detach(seat);
      for (const seat of latest.bots) if (!bots.includes(seat)) port.attachBot(seat);
      bots = latest.bots;
      port.setPolicy(policyOf(latest));
      for (const [seat, salt] of salts) if (!routes.has(seat)) serve(seat, salt);
    },
    close() {
      for (const route of routes.values()) drop(route);
      port.close();
    },
  };
}
