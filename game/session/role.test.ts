import { beforeEach, expect, test, vi } from 'vitest';
import { FIRST_SPECTATOR } from '../../shared/rules/scale.ts';
import { masterRole } from './role.ts';

const rig = vi.hoisted(() => ({ nowMs: 0, peers: [] }));
vi.mock('./links/timer.ts', () => ({ now: () => rig.nowMs }));
vi.mock('./links/peer-link.ts', () => ({
  PeerLink: class {
    constructor() {
      rig.peers.push(this);
    }
    send() {}
    accept() {}
    close() {}
  },
}));
beforeEach(() => void (rig.peers = []));

/** A master's page with one guest and one spectator. `passed` counts what reaches its Worker from each. */
function host() {
  const [own, guest, spectator] = [0, 1, FIRST_SPECTATOR].map((seat) => ({
    seat,
    page: seat,
    presence: 'here',
  }));
  const room = {
    epoch: 1,
    master: own,
    members: [own, guest],
    spectators: [spectator],
    bots: [],
    leavers: [],
  };
  const passed = { 1: 0, [FIRST_SPECTATOR]: 0 };
  const signaling = { iceServers: [], onlyRoute: null, relay() {} };
  const role = masterRole(signaling, room, {
    attach: (seat) => ({ send: () => passed[seat]++ }),
    setPolicy() {},
  });
  role.update(room);
  const offer = (seat, attempt) => {
    const route = role.routes.get(seat);
    route.receiveSignal({ salt: route.salt, attempt, data: '' });
  };
  return { passed, offer };
}

test("a flood over WebRTC stops short of the master's Worker, and costs the others nothing", () => {
  const { passed, offer } = host();
  offer(1, 1);
  offer(FIRST_SPECTATOR, 1);
  const [guest, spectator] = rig.peers;
  for (let each = 0; each < 600; each++) {
    rig.nowMs += 1000 / 60;
    for (let flood = 0; flood < 50; flood++) spectator.receive(new Uint8Array(20));
    guest.receive(new Uint8Array(20));
  }
  expect(passed[1]).toBe(600);
  expect(passed[FIRST_SPECTATOR]).toBeLessThanOrEqual(1800);
});

test('a flood of offers opens only a few WebRTC attempts, and an honest pace opens them all', () => {
  const { offer } = host();
  for (let attempt = 1; attempt <= 300; attempt++) offer(FIRST_SPECTATOR, attempt);
  expect(rig.peers.splice(0).length).toBeLessThan(5);
  for (let attempt = 1; attempt <= 20; attempt++, rig.nowMs += 3000) offer(1, attempt);
  expect(rig.peers.length).toBe(20);
});
