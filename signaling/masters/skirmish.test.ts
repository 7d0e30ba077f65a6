import { expect, test } from 'vitest';
import { setupOf, DEFAULT_SETTINGS } from '../../shared/modes/registry.ts';
import { SkirmishSurvey } from '../../shared/modes/skirmish/bot-survey.ts';
import { ChieftainBot } from '../../shared/modes/skirmish/bot.ts';
import { chieftainSlot, DEFAULT_SKIRMISH } from '../../shared/modes/skirmish/rules.ts';
import { scoreOf, standingOf } from '../../shared/modes/skirmish/state.ts';
import { AbilityKind } from '../../shared/rules/abilities.ts';
import { Outcome } from '../../shared/rules/match.ts';
import { ticks } from '../../shared/rules/scale.ts';
import { NO_TARGET } from '../../shared/rules/targets.ts';
import { until } from '../clients.testing.ts';
import { rig } from './rig.testing.ts';

/** Plays a client's seat with the Skirmish bot, over its socket. */
function think({ player, seat, room }) {
  const chief = new ChieftainBot(seat, room.settings.seed);
  let thoughtTick = 0;
  player.onSnapshot = (snapshot, replica) => {
    if (snapshot.tick - thoughtTick < ticks(0.5) || snapshot.match.outcome !== Outcome.open) return;
    thoughtTick = snapshot.tick;
    for (const command of chief.think(
      new SkirmishSurvey(
        setupOf({ ...DEFAULT_SETTINGS, mode: 'skirmish' }).rules,
        player.terrains.of(room),
        snapshot,
      ),
    ))
      replica.command(command, snapshot.tick);
  };
}

test('six clients play a whole Skirmish on a dedicated master, with a spectator who comes late', async () => {
  const { match, join, run, masters, skip, warnings } = await rig({ ownsTime: true });
  const six = await match({ mode: 'skirmish', seed: 3 }, 6);
  const [a] = six;
  six.forEach(think);
  await run(() => a.latest()?.tick > ticks(5));
  let botControlled = 0;
  await run(() => {
    botControlled += six.filter(({ seat }) => standingOf(a.latest(), seat).isBot).length;
    return a.latest().tick > DEFAULT_SKIRMISH.endTick - ticks(20);
  });
  const spectator = await join(a.room.code, { watch: true });
  const all = [...six, spectator];
  await run(() => all.every((client) => client.latest()?.match.outcome));

  const end = a.latest();
  const [left, right] = [0, 1].map((side) => scoreOf(end, side));
  expect(botControlled).toBe(0);
  expect(end.match.outcome).toBe(Outcome.decided);
  expect(end.match.winner === 0 ? left - right : right - left).toBeGreaterThanOrEqual(0);
  expect(left + right).toBeGreaterThan(5);
  for (const { seat } of six) expect(standingOf(end, seat).cleared).toBeGreaterThan(0);
  for (const { latest, player } of all) {
    // After the match ends, ticks continue and count as paused.
    expect(latest()).toMatchObject({
      match: { ...end.match, pausedTicks: expect.any(Number) },
      bands: end.bands,
      tallies: end.tallies,
    });
    expect([player.replica.counts.resyncs, player.replica.connection.counts.malformed]).toEqual([0, 0]);
  }

  skip(11 * 60_000);
  await until(() => expect(a.room).toMatchObject({ began: 0, masterError: null }));
  await until(async () => expect(await masters()).toMatchObject({ running: 0, restarts: 0 }));
  expect(warnings).toEqual([]);
});

test('once a dedicated match is over, and only then, its host may take everyone back to the lobby', async () => {
  const { match, run } = await rig({ ownsTime: true });
  const [a, b] = await match({ mode: 'versus' });
  await a.ask('endMatch');
  expect(a.room.began).toBe(1);
  for (const { player } of [a, b]) player.onSnapshot = (_, replica) => replica.command({ type: 'concede' });
  await run(() => a.latest()?.match.outcome);
  await b.ask('endMatch');
  expect(b.room.began).toBe(1);
  await a.ask('endMatch');
  expect(a.room).toMatchObject({ began: 0, masterError: null });
});

test('forged commands and a flood are refused, and do not affect the other player', async () => {
  const { match, join, run, metric } = await rig({ ownsTime: true });
  const [victim, forger] = await match({ mode: 'skirmish', size: 1 });
  const spectator = await join(victim.room.code, { watch: true });
  const wait = (seconds) => {
    const end = (victim.latest()?.tick ?? 0) + ticks(seconds);
    return run(() => victim.latest()?.tick >= end);
  };
  await wait(3);
  const his = chieftainSlot(0);
  const place = () => ({ x: victim.latest().units.x[his], z: victim.latest().units.z[his] });
  const stood = place();
  const send = ({ player, latest }, command) => player.replica.command(command, latest().tick);
  const refusals = ({ player }) => player.notices.map(({ reason }) => reason);
  const march = { type: 'move', units: [his], queue: false, x: 32_768, z: 32_768 };
  const ability = (name) => ({
    type: 'ability',
    ability: AbilityKind[name],
    x: 0xffff,
    z: 0xffff,
    target: NO_TARGET,
  });

  send(spectator, march);
  for (const command of [march, ability('haggis'), ability('warCry'), ability('warCry')])
    send(forger, command);
  await wait(2);
  expect(refusals(forger)).toEqual(['notYours', 'offTheMap', 'notReady']);
  expect(refusals(spectator)).toEqual(['onlyWatching']);

  const { snapshots } = victim.player.replica.counts;
  // Just under the rate at which the socket is closed.
  for (let count = 0; count < 550; count++) {
    send(forger, march);
    forger.socket.emit('datagram', new Uint8Array(1 + ((count * 2) % 1160)).fill(count).fill(255, 0, 1));
  }
  await forger.ask('ping');
  await wait(3);
  expect(place()).toEqual(stood);
  expect(victim.player.replica.counts.snapshots - snapshots).toBeGreaterThanOrEqual(29);
  send(victim, march);
  await wait(1);
  expect(place()).not.toEqual(stood);
  expect([refusals(victim), victim.room.epoch]).toEqual([[], 1]);
  // Of 1,100 datagrams, a burst of 300 may pass.
  expect(await metric('glenhold_refusals_total{reason="rateLimited"}')).toBeGreaterThanOrEqual(800);
});
