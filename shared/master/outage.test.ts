import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../modes/registry.ts';
import { createWorld } from '../modes/simulations.ts';
import { Outcome } from '../rules/match.ts';
import { FIRST_SPECTATOR, ticks } from '../rules/scale.ts';
import { HeadlessMatch } from '../testing/headless-match.ts';

function playing(mode = 'coop') {
  const match = new HeadlessMatch(createWorld({ ...DEFAULT_SETTINGS, mode }));
  const [host, guest] = [0, 1].map((seat) => match.join(seat, { delayMs: 30 }));
  const state = match.world.match;
  /** The seconds of play in so many seconds. */
  const run = (seconds) => {
    const { tick } = state;
    match.run(ticks(seconds));
    return (state.tick - tick) / ticks(1);
  };
  const setOutage = (isOutage) => match.master.outagePause.setOutage(isOutage);
  const cutOff = (player, isCut = true) => (player.link.conditions.loss = Number(isCut));
  run(2);
  return { match, state, host, guest, run, setOutage, cutOff };
}

test.each(['coop', 'versus', 'skirmish'])(
  'an outage of five minutes pauses %s, and costs nobody anything',
  (mode) => {
    const { state, host, guest, run, setOutage, cutOff } = playing(mode);
    cutOff(guest);
    setOutage(true);
    expect(run(300)).toBeLessThan(1);
    expect([host.replica.isPausedForOutage, host.replica.connection.silentMs < 300]).toEqual([true, true]);
    setOutage(false);
    expect(run(10)).toBe(0);
    cutOff(guest, false);
    expect(run(3)).toBeGreaterThan(2);
    expect(state).toMatchObject({ awayMask: 0, paused: 0, outcome: Outcome.open });
    for (const { replica } of [host, guest]) {
      expect([replica.isPausedForOutage, replica.counts.resyncs]).toEqual([false, 0]);
      expect(state.tick - replica.jitterBuffer.drawnTick).toBeLessThan(ticks(1));
    }
  },
);

test('an outage pauses nothing for a player on WebRTC, one who had left before it, or a spectator', () => {
  const { match, guest, run, setOutage, cutOff } = playing();
  const spectator = match.join(FIRST_SPECTATOR);
  cutOff(guest);
  run(6);
  cutOff(spectator);
  setOutage(true);
  expect(run(10)).toBe(10);
});

test('a player who does not return after an outage is waited for no longer than 15 s', () => {
  const { state, guest, run, setOutage, cutOff } = playing();
  cutOff(guest);
  setOutage(true);
  run(60);
  setOutage(false);
  expect(run(20)).toBeCloseTo(5, 0);
  expect(state.awayMask).toBe(0b10);
});

test.each([
  ['coop', true],
  ['versus', false],
])('in %s, whether a player may play on through an outage is %s', (mode, mayPlayOn) => {
  const { host, guest, run, setOutage, cutOff } = playing(mode);
  cutOff(guest);
  setOutage(true);
  run(5);
  host.replica.playOn();
  expect(run(5) > 4).toBe(mayPlayOn);
});

test('someone who joins during the pause sees the match, and why it stands still', () => {
  const { match, state, guest, run, setOutage, cutOff } = playing();
  cutOff(guest);
  setOutage(true);
  run(5);
  const { replica } = match.join(FIRST_SPECTATOR);
  replica.playOn();
  expect(run(3)).toBe(0);
  expect([replica.receiver.newest.tick, replica.isPausedForOutage]).toEqual([state.tick, true]);
});

test('a player who rejoins during the pause is told when they have every unit', () => {
  const { match, state, guest, run, setOutage, cutOff } = playing('battle');
  cutOff(guest);
  setOutage(true);
  run(1);
  const { replica } = match.join(0, { delayMs: 30, loss: 0.2 });
  expect([run(3), replica.wholeTick]).toEqual([0, state.tick]);
});
