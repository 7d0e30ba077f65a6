import { expect, test } from 'vitest';
import { local } from '../../shared/master/receiver-profile.ts';
import { ticks } from '../../shared/rules/scale.ts';
import { buildingTarget } from '../../shared/rules/targets.ts';
import { applyDamage } from '../../shared/sim/lifecycle.ts';
import { HeadlessMatch } from '../../shared/testing/headless-match.ts';
import { plot, Scenario } from '../../shared/testing/scenario.ts';
import { EventDetector } from './event-detector.ts';

function watch(scene) {
  const match = new HeadlessMatch(scene.world);
  const viewers = [match.join(0, {}, {}, local(match.world.settings)), match.join(1, { delayMs: 40 })].map(
    ({ replica }) => ({
      replica,
      detector: new EventDetector(),
    }),
  );
  const run = (seconds) =>
    match.run(ticks(seconds), () =>
      viewers.forEach(({ replica, detector }) => detector.detect(replica.interpolated, replica.projectiles)),
    );
  run(1);
  viewers.forEach(({ detector }) => detector.take());
  return { match, run, viewers };
}

const tally = (events) =>
  events.reduce((counts, { type }) => ({ ...counts, [type]: (counts[type] ?? 0) + 1 }), {});

test('the guest detects the same events as the host, from snapshots alone', () => {
  const scene = Scenario.quiet();
  scene.world.match.money = 1000;
  const men = [0, 1, 2].map((man) => scene.friend('scotsman', 126 + man * 2, 134));
  const { run, viewers } = watch(scene);
  viewers[0].replica.command({ type: 'build', units: men, queue: false, kind: 0, ...plot(128, 128) });
  run(9);
  viewers[0].replica.command({ type: 'upgrade', building: 0 });
  scene.foe('redcap', 148, 134);
  run(10);
  for (const damage of [50, 5000]) {
    applyDamage(scene.world, buildingTarget(0), damage);
    run(1);
  }
  const [host, guest] = viewers.map(({ detector }) => tally(detector.take()));
  expect(host).toMatchObject({
    buildingStarted: 1,
    buildingFinished: 1,
    buildingUpgraded: 1,
    buildingHurt: 1,
    buildingDestroyed: 1,
    unitSpawned: 1,
    unitDied: 1,
  });
  expect(host.projectileLanded).toBeGreaterThan(3);
  expect(host.unitHurt).toBeGreaterThan(0);
  // Two hits between snapshots are one event.
  expect({ ...guest, unitHurt: guest.unitHurt > 0 }).toEqual({ ...host, unitHurt: true });
});

test('what happened while the tab was hidden produces no events afterwards', () => {
  const { match, run, viewers } = watch(new Scenario({ mode: 'battle' }));
  match.run(ticks(10));
  run(1 / 30);
  expect(viewers[0].detector.take()).toEqual([]);
  run(2);
  expect(tally(viewers[0].detector.take()).unitDied).toBeGreaterThan(0);
});
