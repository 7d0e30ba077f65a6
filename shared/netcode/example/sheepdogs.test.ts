import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createState } from '../codec/columns.ts';
import { seededRandom } from '../random.ts';
import { linkPair, NetworkSimulator, PERFECT_NETWORK } from '../transport/network-simulator.ts';
import { capture, Player, startMaster, STATE, TICK_HZ } from './sheepdogs.ts';

test('the example game is replicated exactly through delay, reordering, duplication and 20% loss', () => {
  let nowMs = 0;
  const now = () => nowMs;
  const conditions = { ...PERFECT_NETWORK, delayMs: 50, jitterMs: 80, loss: 0.2, duplication: 0.1 };
  const pairs = [linkPair(), linkPair()];
  const networks = pairs.map(
    ([, near], seat) => new NetworkSimulator(near, conditions, now, seededRandom(seat)),
  );
  const players = networks.map((link) => new Player(link, now));
  const state = createState(STATE);
  const tick = startMaster(
    state,
    pairs.map(([far]) => far),
    now,
  );
  const history = new Map();
  const random = seededRandom(3);
  const text = ({ match, units }) => `${match.penned} ${units.cells.join()}`;

  for (let count = 0; count < 90 * TICK_HZ; count++) {
    nowMs += 1000 / TICK_HZ;
    for (const network of networks) network.pump();
    tick();
    history.set(state.match.tick, text(capture(state)));
    players.forEach((player, seat) => {
      const place =
        count < 70 * TICK_HZ
          ? [random(), random()].map((share) => Math.floor(share * 60_000))
          : [1024 * seat, 2048];
      if (count % 60 === 0) player.whistle(...place);
      player.frame();
      const { newest } = player.receiver;
      if (newest) expect(text(newest)).toBe(history.get(newest.tick));
    });
  }

  expect(state.match.penned).toBeGreaterThan(3);
  for (const { receiver, drawn } of players) {
    expect(receiver.counts.resyncs).toBe(0);
    // The master sent 900, so some were really lost.
    expect(receiver.counts.snapshots).toSatisfy((count) => count > 500 && count < 800);
    expect([drawn.x[0], drawn.z[0], drawn.x[1], drawn.z[1]]).toEqual([0, 8, 4, 8]);
  }
});

test('it takes under 150 lines', () => {
  expect(
    readFileSync('shared/netcode/example/sheepdogs.ts', 'utf8').trimEnd().split('\n').length,
  ).toBeLessThan(150);
});
