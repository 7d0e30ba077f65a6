import { expect, test } from 'vitest';
import { layoutOf } from '../../shared/modes/registry.ts';
import { seatOf, serve, settings, until } from '../clients.testing.ts';

const saved = {
  matchId: 'earlier',
  playTick: 900,
  players: [
    { seat: 0, name: 'Ailsa', kilt: 4 },
    { seat: 2, name: 'Brodie', kilt: 5 },
    { seat: 3, name: 'Cait', kilt: 0 },
  ],
  bots: [],
};
const layout = JSON.stringify({ ...layoutOf(settings), riseMetres: 9 });
const resuming = { settings: { ...settings, layout }, resume: { saved, seat: 2 }, isDedicated: true };
const seats = ({ room }) => room.members.map(({ seat, kilt }) => [seat, kilt]);

test('people get their saved seats by name, may change them, and bots take the rest at the start', async () => {
  const { host, join } = await serve();
  const owner = await host(resuming);
  const cait = await join(owner.room.code, { name: 'cait' });
  expect(seats(cait)).toEqual([
    [2, 5],
    [3, 0],
  ]);
  expect(cait.room).toMatchObject({ owner: 2, saved, isDedicated: false });
  await cait.ask('takeSeat', { seat: 2 });
  await cait.ask('takeSeat', { seat: 5 });
  expect(cait.seat).toBe(3);
  await owner.ask('takeSeat', { seat: 0 });
  await cait.ask('ready', { ready: true });
  await owner.ask('start');
  expect(seats(owner)).toEqual([
    [0, 4],
    [3, 0],
  ]);
  expect(owner.room).toMatchObject({ began: 1, owner: 0, master: { seat: 0 }, bots: [2], saved });
  const late = await join(owner.room.code);
  expect([late.seat, late.room.bots]).toEqual([2, []]);
});

test('a save fixes the settings, lasts through a restart, and ends with its match', async () => {
  const [first, second] = [await serve(), await serve()];
  const owner = await first.host(resuming);
  await owner.ask('configure', { settings: { mode: 'versus' }, isDedicated: true });
  await owner.ask('configure', { settings: { rate: 20 }, isPublic: true });
  const back = await second.join(owner.room.code, { ...seatOf(owner), ticket: owner.room.ticket });
  expect(back.room).toMatchObject({ settings: { ...settings, layout, rate: 20 }, saved, isDedicated: false });
  expect(await (await fetch(`${second.server.addresses[0]}rooms`)).text()).toMatch(/^(?!.*layout).*coop/);
  await back.ask('start');
  const { matchId } = back.room;
  await back.ask('rematch');
  expect([back.room.saved, back.room.settings.layout, back.room.matchId === matchId]).toEqual([
    null,
    undefined,
    false,
  ]);
});

test('a lobby whose owner leaves no longer offers the save', async () => {
  const { host, join } = await serve();
  const owner = await host(resuming);
  const guest = await join(owner.room.code);
  await owner.ask('leave');
  await until(() => expect(guest.room).toMatchObject({ owner: 0, saved: null, settings }));
});

test.each(['{', 'null', JSON.stringify({ ...layoutOf(settings), roads: [] })])(
  'a map that is not valid is refused, case %#',
  async (bad) => {
    const { host } = await serve();
    expect((await host({ settings: { ...settings, layout: bad } })).entry).toEqual({ error: 'malformed' });
  },
);
