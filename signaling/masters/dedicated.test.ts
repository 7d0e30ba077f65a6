import { expect, onTestFinished, test, vi } from 'vitest';
import { layoutOf, MODE_NAMES } from '../../shared/modes/registry.ts';
import { createWorld } from '../../shared/modes/simulations.ts';
import { mayStart } from '../../shared/protocol/room-seats.ts';
import { OWNERSHIP_KEPT_MS } from '../../shared/protocol/room-state.ts';
import { readSave } from '../../shared/records/save.ts';
import { ticks } from '../../shared/rules/scale.ts';
import { step } from '../../shared/sim/step.ts';
import { saveOf } from '../../shared/testing/recording.ts';
import { seatOf, settings, until } from '../clients.testing.ts';
import { memoryCheckpointStore } from '../store/checkpoint-store.ts';
import { Fault, rig } from './rig.testing.ts';

test('every mode runs on the server, where nobody can claim the master or send directly to another player', async () => {
  const { match, waitForTicks, masters, warnings } = await rig();
  for (const mode of MODE_NAMES) {
    const [a, b] = await match({ mode });
    await b.ask('claim', { epoch: 1 });
    await b.ask('signal', { seat: 0, salt: 1, attempt: 1, data: 'offer' });
    b.socket.emit('datagram', Uint8Array.of(0, 1));
    await a.ask('endMatch');
    await waitForTicks([a, b]);
    expect(a.room).toMatchObject({ epoch: 1, began: 1, isDedicated: true });
    expect(a.received.filter(([name, frame]) => name !== 'datagram' || frame[0] !== 255)).toEqual([]);
    expect(a.player.replica.successor.state).toBeNull();
    for (const client of [a, b]) await client.ask('leave');
  }
  await until(async () => expect(await masters()).toMatchObject({ running: 0, restarts: 0 }));
  expect(warnings).toEqual([]);
});

test('the match continues when its creator leaves, and another player becomes the owner', async () => {
  const { match, join, waitForTicks, skip, masters } = await rig();
  const [a, b] = await match();
  const { replica } = b.player;
  await a.ask('leave');
  await waitForTicks([b]);
  expect([b.room.owner, b.room.epoch]).toEqual([1, 1]);
  expect(b.player.replica).toBe(replica);

  const c = await join(b.room.code);
  await waitForTicks([b, c], 30);
  const { tick } = c.latest();
  await b.ask('rematch');
  await c.ask('rematch');
  await until(() => expect(c.latest().tick).toBeLessThan(tick));
  expect(c.room).toMatchObject({ epoch: 2, began: 2 });

  await b.ask('unload');
  skip(OWNERSHIP_KEPT_MS + 1000);
  await until(() => expect(c.room.owner).toBe(0));
  await waitForTicks([c]);
  await until(async () => expect((await masters()).running).toBe(1));
});

test.each([...Object.keys(Fault).map((fault) => [fault, '2']), ['crash', '1'], ['hang', '1']])(
  'after a %s a match restarts from its checkpoint, and another match continues, with %s threads for the two',
  async (fault, threads) => {
    const { match, waitForTicks, injectFault, masters, warnings } = await rig({
      flags: ['--master-threads', threads],
    });
    const [[a, b], [other]] = [await match({ seed: 5 }), await match({ seed: 6 }, 1)];
    await until(() => expect(a.latest().tick).toBeGreaterThan(ticks(3.5)));
    const ticksSeen = [];
    const { replica } = a.player;
    a.player.onSnapshot = ({ tick }, from) => from === replica || ticksSeen.push(tick);
    const otherReplica = other.player.replica;

    injectFault(5, Fault[fault]);
    await waitForTicks([other], 15);
    await until(() => expect([a.room.epoch, b.room.epoch]).toEqual([2, 2]));
    await waitForTicks([a, b, other]);
    expect(a.room.began).toBe(1);
    expect(ticksSeen[0]).toBeGreaterThan(Math.max(ticks(3), replica.receiver.newest.tick - ticks(3.5)));
    expect(other.player.replica).toBe(otherReplica);
    expect(warnings).toEqual([expect.stringMatching(/seed 5\) failed, and restarts/)]);
    await until(async () => expect(await masters()).toMatchObject({ running: 2, restarts: 1 }));
  },
);

test('a shared thread that runs out of memory restarts the other match once, and then each gets its own thread', async () => {
  // On a busy machine, filling the memory would take long enough to count as a hang.
  const { match, waitForTicks, injectFault } = await rig({
    flags: ['--master-threads', '1'],
    hungMs: 60_000,
  });
  const [[a], [other]] = [await match({ seed: 5 }, 1), await match({ seed: 6 }, 1)];
  injectFault(5, Fault.leak, 2);
  await until(() => expect(a.room.epoch).toBe(3));
  await waitForTicks([a, other]);
  expect(other.room).toMatchObject({ epoch: 2, began: 1 });
});

test('a match that keeps crashing is ended, its players are told, and they can start again', async () => {
  const { match, injectFault, masters, waitForTicks } = await rig();
  const [a] = await match({ seed: 5 }, 1);
  injectFault(5, Fault.crash, 4);
  await until(() => expect(a.room).toMatchObject({ began: 0, masterError: 'crashed' }));
  await until(async () => expect(await masters()).toMatchObject({ running: 0, restarts: 3 }));
  await a.ask('start');
  await waitForTicks([a]);
  expect(a.room.masterError).toBeNull();
});

test('a lobby is told when the node is at its limit, and a browser can host instead', async () => {
  const { lobby, host, waitForTicks } = await rig({
    flags: ['--max-masters', '1', '--max-master-units', '512'],
  });
  const [[a], [b, guest]] = [await lobby({}, 1), await lobby()];
  expect([a.room.dedicated, b.room.dedicated]).toEqual(['free', 'free']);
  await a.ask('start');
  await b.ask('start');
  expect([b.room.began, b.room.dedicated, mayStart(b.room)]).toEqual([0, 'full', false]);
  const late = await host({ isDedicated: true });
  expect(late.entry.room).toMatchObject({ isDedicated: true, dedicated: 'full' });

  await b.ask('configure', { isDedicated: false });
  expect(b.room.members[1].ready).toBe(false);
  await guest.ask('ready', { ready: true });
  await b.ask('start');
  expect(b.room).toMatchObject({ began: 1, isDedicated: false });

  await a.ask('rematch');
  await waitForTicks([a]);
  await a.ask('endMatch');
  await until(() => expect(late.room.dedicated).toBe('free'));
  await late.ask('configure', { settings: { mode: 'battle', units: 513 } });
  await late.ask('start');
  expect(late.room).toMatchObject({ began: 0, dedicated: 'tooLarge' });
  const none = await rig({ flags: ['--max-masters', '0'] });
  expect((await none.host({ settings })).room.dedicated).toBe('off');
});

test('one address may have half the masters, released as they end, but loopback may have all', async () => {
  const { connect } = await rig({ flags: ['--trust-proxy', '--max-masters', '4'] });
  async function start(address) {
    const client = connect('v', { 'X-Forwarded-For': address });
    await client.ask('host', { name: '', page: client.page, settings, isDedicated: true });
    await client.ask('start');
    return client;
  }
  const [a, b, c] = [await start('203.0.113.1'), await start('203.0.113.1'), await start('203.0.113.1')];
  const other = await start('203.0.113.2');
  expect([a, b, c, other].map(({ room }) => room.began)).toEqual([1, 1, 0, 1]);
  expect(c.room.dedicated).toBe('shareTaken');
  await a.ask('rematch');
  expect(a.room).toMatchObject({ began: 2, dedicated: 'free' });
  await a.ask('leave');
  await until(() => expect(c.room.dedicated).toBe('free'));

  for (const each of [b, other]) await each.ask('leave');
  for (const address of ['127.0.0.1', '::1']) {
    const own = [];
    while (own.length < 5) own.push(await start(address));
    expect(own.map(({ room }) => room.began)).toEqual([1, 1, 1, 1, 0]);
    for (const each of own) await each.ask('leave');
  }
});

test('repeated starts reuse one thread, and create at most one master a second', async () => {
  const { match, waitForTicks, starts } = await rig();
  let threads = 0;
  const count = () => threads++;
  process.on('worker', count);
  onTestFinished(() => void process.off('worker', count));
  const startedAt = performance.now();
  const [a] = await match({}, 1);
  for (let left = 8; left > 0; left--) for (const name of ['rematch', 'endMatch', 'start']) await a.ask(name);
  await waitForTicks([a]);
  expect(threads).toBe(1);
  expect(starts()).toBeLessThanOrEqual(2 + (performance.now() - startedAt) / 1000);
});

test('a match ends when its players have been away for a minute, though a spectator stays', async () => {
  const { match, join, waitForTicks, skip, masters } = await rig();
  const [a] = await match({}, 1);
  const spectator = await join(a.room.code, { watch: true });
  a.socket.disconnect();
  await until(() => expect(spectator.room.members[0].presence).toBe('away'));
  skip(20_000);
  await waitForTicks([spectator], 40);
  skip(41_000);
  await until(async () => expect((await masters()).running).toBe(0));
  expect((await join(a.room.code, seatOf(a))).room).toMatchObject({ began: 0, masterError: 'abandoned' });
});

test('a restarted server returns its players to the lobby, unless its checkpoints survived', async () => {
  const checkpoints = memoryCheckpointStore();
  const first = await rig({ checkpoints });
  const [a, b] = await first.match();
  await until(() => expect(a.latest().tick).toBeGreaterThan(ticks(3.5)));
  await first.server.close();
  const back = ({ join }, client) => join(a.room.code, { ...seatOf(client), ticket: client.room.ticket });

  const withoutCheckpoints = await rig();
  for (const client of [await back(withoutCheckpoints, a), await back(withoutCheckpoints, b)])
    await until(() =>
      expect(client.room).toMatchObject({ began: 0, masterError: 'lost', members: [{}, {}] }),
    );

  const withCheckpoints = await rig({ checkpoints });
  const both = [await back(withCheckpoints, a), await back(withCheckpoints, b)];
  await until(() => expect(both[0].latest()).toBeTruthy());
  expect(both[0].latest().tick).toBeGreaterThan(ticks(3));
  await withCheckpoints.waitForTicks(both);
  expect(both[1].room).toMatchObject({ epoch: 2, began: 1 });
});

test('a node at its limit resumes as many matches again, and no more', async () => {
  const checkpoints = memoryCheckpointStore();
  const first = await rig({ checkpoints });
  const [[a], [b]] = [await first.match({}, 1), await first.match({}, 1)];
  await first.server.close();
  const second = await rig({ checkpoints, flags: ['--max-masters', '1'] });
  const back = (client) => second.join(client.room.code, { ...seatOf(client), ticket: client.room.ticket });
  await second.match({}, 1);

  const resumed = await back(a);
  await until(() => expect(resumed.latest()?.tick).toBeGreaterThan(a.latest().tick));
  const refused = await back(b);
  await until(() => expect(refused.room).toMatchObject({ began: 0, masterError: 'lost' }));
  expect([resumed.room.began, (await second.masters()).running]).toEqual([1, 2]);
});

test('a server that is closed loses no tick, and the next keeps the saved map though its own has been redrawn', async () => {
  const checkpoints = memoryCheckpointStore();
  const first = await rig({ checkpoints });
  const [a] = await first.match({}, 1);
  await first.waitForTicks([a], 20);
  await first.server.close();
  const { id } = JSON.parse(Buffer.from(a.room.ticket.split('.')[0], 'base64url'));
  const { state } = await readSave(await checkpoints.load(`${id}:1`));
  expect(state.match.tick).toBeGreaterThanOrEqual(a.latest().tick);

  const layout = { ...layoutOf(settings), riseMetres: 9 };
  const old = createWorld({ ...settings, layout: JSON.stringify(layout) });
  while (old.match.tick < 500) step(old);
  await checkpoints.save(`${id}:1`, await saveOf(old));
  const second = await rig({ checkpoints });
  const back = await second.join(a.room.code, { ...seatOf(a), ticket: a.room.ticket });
  await until(() => expect(back.latest()?.tick).toBeGreaterThan(500));
  expect([layoutOf(back.room.settings), second.warnings]).toEqual([layout, []]);
});

test('a stored match that is damaged is reported, and its players return to the lobby', async () => {
  const checkpoints = memoryCheckpointStore();
  const first = await rig({ checkpoints });
  const [a] = await first.match({}, 1);
  await first.server.close();
  const load = async (key) => (await checkpoints.load(key)).fill(0, 200, 210);
  const second = await rig({ checkpoints: { ...checkpoints, load } });
  const back = await second.join(a.room.code, { ...seatOf(a), ticket: a.room.ticket });
  await until(() => expect(back.room).toMatchObject({ began: 0, masterError: 'lost' }));
  expect(second.warnings).toEqual([expect.stringContaining('is damaged')]);
});

test('a store that fails once does not end the match that it holds', async () => {
  const checkpoints = memoryCheckpointStore();
  const first = await rig({ checkpoints });
  const [a] = await first.match({}, 1);
  await first.server.close();
  const load = vi.fn(checkpoints.load).mockRejectedValueOnce(new Error('Not now.'));
  const second = await rig({ checkpoints: { ...checkpoints, load } });
  const back = await second.join(a.room.code, { ...seatOf(a), ticket: a.room.ticket });
  await until(() => expect(back.latest()?.tick).toBeGreaterThan(a.latest().tick));
  expect([back.room.began, load.mock.calls.length]).toEqual([1, 2]);
});
