import { expect, test } from 'vitest';
import { kiltOf } from '../../shared/protocol/room-seats.ts';
import { seatOf, serve, settings, until } from '../clients.testing.ts';
import { TokenSigner } from './token-signer.ts';

const skirmish = { ...settings, mode: 'skirmish', rate: 30 };
const SIX = [0, 1, 2, 3, 4, 5];

async function lobby(people) {
  const app = await serve();
  const all = [await app.host({ settings: skirmish })];
  while (all.length < people) all.push(await app.join(all[0].room.code));
  const seats = async () => (
    await Promise.all(all.map((client) => client.ask('ping'))),
    all.map(({ seat }) => seat)
  );
  async function start() {
    for (const guest of all.slice(1)) await guest.ask('ready', { ready: true });
    await all[0].ask('start');
  }
  return { ...app, all, seats, start, code: all[0].room.code };
}

test('six players fill a Skirmish on alternating sides, and the seventh is refused', async () => {
  const { all, seats, join, code } = await lobby(6);
  expect(await seats()).toEqual(SIX);
  expect((await join(code)).entry).toEqual({ error: 'full' });
  await all[1].ask('side', { side: 0 });
  expect([all[1].seat, all[1].received]).toEqual([1, [['lobbyError', 'sideFull']]]);
});

test('a host who changes side stays the host, and a new player joins the smaller side', async () => {
  const { all, seats, join, code, start } = await lobby(2);
  const [a, b] = all;
  await a.ask('bot', { seat: 3, seated: true });
  await a.ask('side', { side: 1 });
  expect([await seats(), b.room.owner, b.room.bots]).toEqual([[3, 1], 3, []]);
  all.push(await join(code), await join(code));
  await start();
  await b.ask('side', { side: 0 });
  expect([await seats(), b.room.master.seat, b.room.bots]).toEqual([[3, 1, 0, 2], 3, [4, 5]]);
});

test('a smaller match reseats players, on their own side if possible, or is refused', async () => {
  const { all, seats } = await lobby(6);
  const [a] = all;
  await a.ask('configure', { settings: { size: 2 } });
  expect([a.received, a.room.settings.size]).toEqual([[['lobbyError', 'crowded']], 3]);
  for (const gone of all.splice(1, 2)) await gone.ask('leave');
  await a.ask('configure', { settings: { size: 2 } });
  expect(await seats()).toEqual([0, 3, 2, 1]);
  await all.pop().ask('leave');
  await a.ask('configure', { settings: { mode: 'versus' } });
  expect(a.room.settings.mode).toBe('skirmish');
  await all.splice(1, 1)[0].ask('leave');
  await a.ask('configure', { settings: { mode: 'versus' } });
  expect([await seats(), a.room.settings]).toMatchObject([[0, 1], { mode: 'versus', size: 2 }]);
});

test('the rate follows the mode until it is chosen', async () => {
  const a = await (await serve()).host();
  const rates = [];
  for (const change of [{ mode: 'skirmish' }, { mode: 'versus' }, { rate: 10 }, { mode: 'skirmish' }]) {
    await a.ask('configure', { settings: change });
    rates.push(a.room.settings.rate);
  }
  expect(rates).toEqual([30, 10, 10, 10]);
});

test('six seats have six different kilts, for every choice of seats and kilts', () => {
  const check = (members, seat) => {
    if (seat === 6) return expect(SIX.map((each) => kiltOf({ members }, each)).sort()).toEqual(SIX);
    check(members, seat + 1);
    for (const kilt of SIX)
      if (members.every((member) => member.kilt !== kilt)) check([...members, { seat, kilt }], seat + 1);
  };
  check([], 0);
});

test("in a Skirmish a person takes over a bot's seat and kilt, and leaves them to a bot", async () => {
  const { all, join, code, start } = await lobby(1);
  const [a] = all;
  await a.ask('kilt', { kilt: 1 });
  await start();
  const kilts = SIX.map((seat) => kiltOf(a.room, seat));
  const b = await join(code);
  expect([b.seat, b.room.bots, SIX.map((seat) => kiltOf(b.room, seat))]).toEqual([1, [2, 3, 4, 5], kilts]);
  await b.ask('leave');
  await until(() => expect(a.room.bots).toEqual([1, 2, 3, 4, 5]));
});

test('a master without a socket is not replaced while another player hears it', async () => {
  const { all, start } = await lobby(3);
  await start();
  const [master, witness, claimant] = all;
  master.socket.disconnect();
  await until(() => expect(claimant.room.members[0].presence).toBe('away'));
  witness.hearsMaster = true;
  const asked = new Promise((resolve) => witness.socket.once('ping', resolve));
  await claimant.ask('claim', { epoch: 1, insists: true });
  await asked;
  await witness.ask('ping');
  await claimant.ask('ping');
  expect(claimant.room.epoch).toBe(1);
  witness.hearsMaster = false;
  await claimant.ask('claim', { epoch: 1 });
  await until(() => expect(claimant.room.master.seat).toBe(claimant.seat));
});

test('a player whom the master has played on without takes over only by insisting', async () => {
  const { all, start } = await lobby(2);
  await start();
  const [master, claimant] = all;
  await master.ask('present', { seats: [master.seat] });
  await claimant.ask('present', { seats: [claimant.seat] });
  master.socket.disconnect();
  await until(() => expect(claimant.room.members[0].presence).toBe('away'));
  await claimant.ask('claim', { epoch: 1 });
  expect([claimant.room.epoch, claimant.received]).toEqual([1, [['claimDeferred', undefined]]]);
  await claimant.ask('claim', { epoch: 1, insists: true });
  expect(claimant.room.epoch).toBe(2);
});

test("of five who claim at once, one becomes the master, and only it receives the others' datagrams", async () => {
  const { all, start, seats } = await lobby(6);
  await start();
  const [old, ...successors] = all;
  await old.ask('unload');
  await Promise.all(successors.map((successor) => successor.ask('claim', { epoch: 1 })));
  await seats();
  const { seat } = successors[0].room.master;
  for (const successor of successors) expect(successor.room).toMatchObject({ epoch: 2, master: { seat } });
  for (const successor of successors)
    for (const to of SIX) successor.socket.emit('datagram', Uint8Array.of(to, 9));
  await seats();
  await seats();
  const senders = ({ received }) => received.map(([, [from]]) => from).sort();
  for (const successor of successors)
    expect(senders(successor)).toEqual(
      successor.seat === seat ? SIX.filter((each) => each > 0 && each !== seat) : [seat],
    );
});

test('after a restart, someone who changed side has one seat, whichever ticket comes first', async () => {
  const { all, code } = await lobby(2);
  const [a, b] = all;
  const { ticket: before } = a.room;
  const { issuedAt } = JSON.parse(Buffer.from(before.split('.')[0], 'base64url'));
  await until(() => expect(Date.now()).toBeGreaterThan(issuedAt));
  await b.ask('side', { side: 0 });
  const returns = [
    { ...seatOf(a), ticket: before },
    { ...seatOf(b), ticket: b.room.ticket },
  ];
  for (const order of [returns, returns.toReversed()]) {
    const { join } = await serve();
    await join(code, order[0]);
    expect((await join(code, order[1])).room.members).toMatchObject([
      { seat: 0, presence: 'here' },
      { seat: 2, presence: 'here' },
    ]);
  }
});

test('a ticket and a token from before sizes, spectators and dedicated masters still open their room', async () => {
  const old = { mode: 'versus', seed: 7, rate: 20, map: 'pass', difficulty: 'normal', rounds: 2, units: 256 };
  const ticket = new TokenSigner('a', 'ticket 1').sign({
    ...{ id: 'room', code: 'KM4T7X', settings: old, epoch: 3, began: 1, master: { seat: 0, page: 5 } },
    ...{ bots: [1], isPublic: false, lock: '', kicked: [], issuedAt: Date.now() - 1000 },
    members: [{ seat: 0, holder: 'ailsa', name: 'Ailsa', kilt: 2, page: 5 }],
  });
  const seats = [{ token: new TokenSigner('a', 'seat 1').sign('ailsa'), insist: false }];
  const { join, host } = await serve();
  const a = await join('KM4T7X', { ticket, seats, page: 5 });
  expect(a.room).toMatchObject({
    settings: { ...old, size: 3 },
    epoch: 3,
    isDedicated: false,
    spectators: [],
  });
  expect(a.room.members).toMatchObject([{ name: 'Ailsa', kilt: 2, presence: 'here' }]);
  await a.ask('endMatch');
  await a.ask('configure', { settings: { mode: 'skirmish' } });
  expect(a.room.settings).toMatchObject({ mode: 'skirmish', rate: 20 });
  expect((await host({ settings: old })).room.settings.size).toBe(3);
});

test('a change of mode keeps a size that the new mode allows, and otherwise takes its default', async () => {
  const [owner] = (await lobby(2)).all;
  const sizeAfter = async (settings) => (
    await owner.ask('configure', { settings }),
    owner.room.settings.units
  );
  expect([await sizeAfter({ mode: 'siege' }), await sizeAfter({ mode: 'battle' })]).toEqual([4096, 4096]);
  expect([await sizeAfter({ units: 2048 }), await sizeAfter({ mode: 'siege' })]).toEqual([2048, 2048]);
});

test('someone who left a match gets their own seat back, and a newcomer takes no bot’s while another is free', async () => {
  const app = await serve();
  const host = await app.host();
  const { code } = host.room;
  await host.ask('bot', { seat: 1, seated: true });
  const guests = [await app.join(code), await app.join(code)];
  expect(guests.map(({ entry }) => entry.seat)).toEqual([2, 3]);
  for (const guest of guests) await guest.ask('ready', { ready: true });
  await host.ask('start');
  for (const guest of guests) await guest.ask('leave');
  expect((await app.join(code, seatOf(guests[1]))).entry.seat).toBe(3);
});
