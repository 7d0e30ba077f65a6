import { rmSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { setEnvironmentData } from 'node:worker_threads';
import { afterAll, expect, onTestFinished } from 'vitest';
import { SocketPlayer, TerrainCache } from '../../bench/dedicated/socket-player.ts';
import { bundle } from '../../scripts/support/bundled.js';
import { TICK_MS } from '../../shared/rules/scale.ts';
import { serve, settings, until } from '../clients.testing.ts';

const masterScript = await bundle('signaling/masters/rigged.thread.testing.ts', `rig-${process.pid}`);
afterAll(() => rmSync(new URL('.', masterScript), { recursive: true }));

const shared = (Cells, length) => new Cells(new SharedArrayBuffer(length * Cells.BYTES_PER_ELEMENT));
export const Fault = { crash: 0, hang: 1, leak: 2 };

/** A real server with real threads. With `ownsTime`, its one match advances only in `run`, as fast as possible. */
export async function rig({ ownsTime = false, hungMs, ...options } = {}) {
  const [fault, turns] = [shared(Int32Array, 3), shared(Int32Array, 2).fill(-1, 1)];
  const clock = ownsTime ? shared(Float64Array, 1) : null;
  const starts = shared(Int32Array, 1);
  setEnvironmentData('rig', { fault, clock, turns, starts, hungMs });
  const now = () => (clock ? clock[0] : performance.now());
  const start = Date.now();
  let skippedMs = 0;
  const app = await serve({
    masterScript,
    now: () => (clock ? start + clock[0] : Date.now()) + skippedMs,
    ...options,
  });

  const clients = [];
  const terrains = new TerrainCache();
  const poll = () => clients.forEach(({ player }) => player.replica?.poll());
  const timer = setInterval(() => clock ?? poll(), TICK_MS);
  onTestFinished(() => clearInterval(timer));

  function seat(client, page = client.page) {
    const player = new SocketPlayer(client.socket, page, now, terrains);
    if (client.room) player.follow(client.room);
    clients.push(Object.assign(client, { player, latest: () => player.replica?.receiver.newest }));
    return client;
  }
  const join = async (code, request) => seat(await app.join(code, request), request?.page);

  async function lobby(chosen = {}, people = 2) {
    const all = [seat(await app.host({ settings: { ...settings, ...chosen }, isDedicated: true }))];
    while (all.length < people) all.push(await join(all[0].room.code));
    for (const guest of all.slice(1)) await guest.ask('ready', { ready: true });
    return all;
  }

  /** Waits until each client has received `ticks` more ticks of its current match. */
  async function waitForTicks(some, ticks = 5) {
    await until(() => expect(some.every((client) => client.latest())).toBe(true));
    const from = some.map((client) => client.latest().tick);
    await until(() =>
      some.forEach((client, index) => expect(client.latest().tick).toBeGreaterThan(from[index] + ticks)),
    );
  }

  return {
    ...app,
    join,
    lobby,
    waitForTicks,
    async match(chosen, people) {
      const all = await lobby(chosen, people);
      await all[0].ask('start');
      if (!clock) await waitForTicks(all);
      return all;
    },
    /**
     * Advances three ticks at a time, each time waiting until the master has run them and its datagrams have arrived.
     */
    async run(isDone) {
      while (!isDone()) {
        clock[0] += 3 * TICK_MS;
        const turn = Atomics.add(turns, 0, 1) + 1;
        Atomics.notify(turns, 0);
        for (let done; (done = Atomics.load(turns, 1)) !== turn;)
          await Atomics.waitAsync(turns, 1, done).value;
        await setImmediate();
        poll();
        await clients.findLast(({ socket }) => socket.connected).ask('ping');
      }
    },
    /** Makes the master of the match with this seed fail, `times` times. */
    injectFault: (seed, kind, times = 1) => fault.set([seed, kind, times]),
    /** How many masters the threads have created. */
    starts: () => starts[0],
    /** Advances the rooms' clock, but not the matches'. */
    skip: (ms) => (skippedMs += ms),
    masters: async () => (await app.health()).masters,
  };
}
