import fc from 'fast-check';
import { expect, test } from 'vitest';
import { REQUESTS } from '../../shared/protocol/room-requests.ts';
import { seatOf, serve, settings, until } from '../clients.testing.ts';

const HOST_REQUESTS = {
  start: {},
  kick: { seat: 0 },
  configure: { isPublic: true, password: 'mine' },
  bot: { seat: 1, seated: true },
  endMatch: {},
};
const withoutTicket = ({ room }) => ({ ...room, ticket: null });

test('an event that does not fit its schema is refused, and random input never crashes the server', async () => {
  let ms = 0;
  const app = await serve({ now: () => (ms += 20) });
  const [[, guest], [bystander]] = [await app.match(), await app.match()];
  const before = withoutTicket(bystander);
  for (const name of [...Object.keys(REQUESTS), 'constructor', '__proto__', 'error']) {
    for (const payload of [null, 7, 'text'])
      expect(await guest.ask(name, payload), name).toEqual({ error: 'malformed' });
    const fields = Object.keys(REQUESTS[name]?.entries ?? {});
    if (fields.length > 0)
      expect(await guest.ask(name, Object.fromEntries(fields.map((field) => [field, [[]]]))), name).toEqual({
        error: 'malformed',
      });
  }
  for (const [name, payload] of fc.sample(
    fc.tuple(fc.constantFrom(...Object.keys(REQUESTS)), fc.jsonValue()),
    { numRuns: 300, seed: 1 },
  ))
    await guest.ask(name, payload);
  await bystander.ask('ping');
  expect([withoutTicket(bystander), bystander.received]).toEqual([before, []]);
});

test("a guest has none of the host's rights, and a client outside the room has none at all", async () => {
  const app = await serve();
  const host = await app.host({ settings: { ...settings, mode: 'skirmish' } });
  const [guest, other] = [await app.join(host.room.code), await app.join(host.room.code)];
  const [outsider, [otherHost]] = [app.connect(), await app.match()];
  for (const each of [guest, other]) await each.ask('ready', { ready: true });
  for (const isStarted of [false, true]) {
    if (isStarted) await host.ask('start');
    await host.ask('ping');
    const before = withoutTicket(host);
    for (const [name, request] of Object.entries({ ...HOST_REQUESTS, claim: { epoch: 7 } })) {
      await guest.ask(name, request);
      expect(await outsider.ask(name, request)).toEqual({ error: 'malformed' });
    }
    // Messages pass only between the master and a guest of the same room.
    for (const sender of [guest, outsider, otherHost]) {
      sender.socket.emit('datagram', Uint8Array.of(2, 1));
      await sender.ask('signal', { seat: 2, salt: 1, attempt: 1, data: 'offer' });
    }
    await Promise.all([host.ask('ping'), other.ask('ping')]);
    expect([withoutTicket(host), host.received, other.received]).toEqual([before, [], []]);
  }
});

test('a forged token or one from another room gets no seat, and a token is shown only to its holder', async () => {
  const app = await serve();
  const host = await app.host({ name: 'Ailsa\n{"level":60}' });
  await host.ask('configure', { isPublic: true, settings: { mode: 'versus' } });
  const listed = await (await fetch(`${app.server.addresses[0]}rooms`)).text();
  const guest = await app.join(host.room.code);
  const { code, ticket } = host.room;
  const [body, signature] = host.entry.token.split('.');
  expect(Buffer.from(signature, 'base64url')).toHaveLength(32);
  const elsewhere = await app.host();
  for (const token of [body, `${body}.`, `${body}.${guest.entry.token.split('.')[1]}`, elsewhere.entry.token])
    expect((await app.join(code, { ticket, seats: [{ token, insist: true }] })).entry).toEqual({
      error: 'full',
    });
  await app.join('CCCCCC', { name: '\u001b[31m', password: 'secret words' });

  const pages = await Promise.all(
    ['healthz', 'metrics'].map(async (path) => (await fetch(app.server.addresses[0] + path)).text()),
  );
  const ticketJson = Buffer.from(ticket.split('.')[0], 'base64url').toString();
  expect([listed, ...pages, ...app.logged, JSON.stringify(guest.entry), ticketJson].join()).not.toContain(
    signature,
  );
  // The log contains no room code, which works as an invite, and nothing that a player typed.
  expect(app.logged.map((line) => JSON.parse(line).msg)).toEqual([
    'A room has opened.',
    'A room has opened.',
    'Refused.',
  ]);
  expect(app.logged.join()).not.toMatch(new RegExp(`${code}|Ailsa|secret words`));
});

test("another site's page is refused, unless --origin lists it", async () => {
  const app = await serve({ flags: ['--origin', 'https://friend.example/'] });
  const connectFrom = (Origin) =>
    new Promise((resolve) =>
      app
        .connect('v', { Origin })
        .socket.on('connect', resolve)
        .on('connect_error', ({ message }) => resolve(message)),
    );
  const own = new URL(app.server.addresses[0]).origin;
  expect([
    await connectFrom(own),
    await connectFrom('https://friend.example'),
    await connectFrom('https://stranger.example'),
  ]).toEqual([undefined, undefined, 'origin']);
  await until(async () => expect(await app.metric('glenhold_refusals_total{reason="origin"}')).toBe(1));
});

test("a guest's flood of claims is not passed on to the master", async () => {
  const [host, guest] = await (await serve({ now: () => 0 })).match();
  let pings = 0;
  host.socket.on('ping', () => pings++);
  for (let left = 200; left > 0; left--) await guest.ask('claim', { epoch: 1 });
  await host.ask('ping');
  expect(pings).toBeLessThanOrEqual(60);
});

test('the ticket of a full room with the longest names still fits in a join request', async () => {
  const app = await serve();
  const name = `😀${'🏽'.repeat(9)}`.repeat(24);
  const host = await app.host({ name, settings: { ...settings, mode: 'skirmish' } });
  for (let count = 1; count < 14; count++) await app.join(host.room.code, { name, watch: count >= 6 });
  await host.ask('ping');
  const { code, ticket } = host.room;
  expect((await app.join(code, { name, ticket, ...seatOf(host, true) })).entry).toMatchObject({ seat: 0 });
});
