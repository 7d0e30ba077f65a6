import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { seededRandom } from '../netcode/random.ts';
import { unitTarget } from '../rules/targets.ts';
import { capture } from '../sim/capture.ts';
import { applyDamage } from '../sim/lifecycle.ts';
import { Order } from '../state/orders.ts';
import { inSteps } from '../terrain/mesh.ts';
import { HeadlessMatch } from '../testing/headless-match.ts';
import { Scenario } from '../testing/scenario.ts';
import * as commands from '../sim/commands/execute.ts';

const networks = fc.record({
  delayMs: fc.nat(120),
  jitterMs: fc.nat(250),
  loss: fc.oneof(fc.constant(30), fc.nat(30)).map((percent) => percent / 100),
  duplication: fc.nat(30).map((percent) => percent / 100),
});

const flatten = ({ tick, match, units, buildings }) =>
  [tick, JSON.stringify(match), units.cells, buildings.cells].join();

test("every snapshot applied is exactly the master's register at that tick, with no resync", () => {
  fc.assert(
    fc.property(networks, fc.nat(), (conditions, seed) => {
      const scenario = Scenario.quiet();
      const match = new HeadlessMatch(scenario.world, seed);
      const random = seededRandom(seed);
      const expected = new Map();
      const wrong = [];
      const onSnapshot = (it) => flatten(it) === flatten(expected.get(it.tick)) || wrong.push(it.tick);
      const { replica } = match.join(1, { ...conditions, delayMs: conditions.delayMs + 1 }, { onSnapshot });
      for (let tick = 0; tick < 1500 && replica.counts.snapshots < 40; tick++) {
        // A slot is emptied and filled again within one snapshot, often with the same kind.
        for (let each = 0; each < 6; each++) {
          applyDamage(scenario.world, unitTarget(Math.floor(random() * 255)), 9999);
          const place = [110 + random() * 36, 110 + random() * 36];
          if (random() < 0.5) scenario.friend('scotsman', ...place);
          else scenario.foe(random() < 0.5 ? 'redcap' : 'bogle', ...place);
        }
        const ids = [...scenario.world.units.seat.keys()].filter((slot) => scenario.world.units.alive[slot]);
        if (tick % 20 === 0) {
          const units = ids.filter((slot) => scenario.world.units.seat[slot] === 0);
          const command = { type: 'move', units, ...inSteps({ x: 110 + random() * 36, z: 140 }) };
          commands.execute(scenario.world, { seat: 0, seenTick: Infinity, command });
        }
        match.tick();
        expected.set(scenario.world.match.tick, capture(scenario.world));
      }
      expect(wrong).toEqual([]);
      expect(replica.counts).toEqual({
        snapshots: expect.toSatisfy((n) => n >= 40),
        resyncs: 0,
        missingBaselines: 0,
      });
      expect(Math.max(...scenario.world.units.generation)).toBeGreaterThan(3);
    }),
    { seed: 4, numRuns: 12, endOnFailure: true },
  );
});

test('each command runs once, in order', () => {
  fc.assert(
    fc.property(networks, fc.nat(), (conditions, seed) => {
      const scenario = Scenario.quiet();
      const units = [scenario.friend('scotsman', 120, 140, 1)];
      const match = new HeadlessMatch(scenario.world, seed);
      const { replica } = match.join(1, conditions);
      const execute = vi.spyOn(commands, 'execute');
      const sent = Array.from({ length: 60 }, (_, index) => ({
        type: 'move',
        units,
        queue: false,
        ...inSteps({ x: 110 + index / 2, z: 140 }),
      }));
      sent.forEach((command, index) => {
        replica.command(command);
        match.run(index % 3);
      });
      match.run(400);
      const ran = execute.mock.calls.map(([, input]) => input.command).filter(({ type }) => type === 'move');
      execute.mockRestore();
      expect(ran).toEqual(sent);
    }),
    { seed: 5, numRuns: 12, endOnFailure: true },
  );
});

test('an order for a dead unit never moves the next unit in its slot', () => {
  fc.assert(
    fc.property(networks, fc.nat(), fc.nat(6), (conditions, seed, ticksDead) => {
      const scenario = Scenario.quiet();
      const { world } = scenario;
      const [dead, bystander] = [116, 120].map((x) => scenario.friend('scotsman', x, 140, 1));
      const match = new HeadlessMatch(world, seed);
      const { replica } = match.join(1, { ...conditions, delayMs: conditions.delayMs + 1 });
      while (!replica.interpolated.snapshot.units.alive[dead]) match.run(1);

      applyDamage(world, unitTarget(dead), 9999);
      match.run(1);
      expect(scenario.friend('scotsman', 116, 140, 1)).toBe(dead);
      world.units.bornTick[dead] = world.match.tick + 1;
      const { generation } = world.units;
      const stillSeesIt = () => replica.interpolated.snapshot.units.generation[dead] === generation[dead] - 1;
      for (let left = ticksDead; left > 0; left--) match.tick();
      fc.pre(stillSeesIt());
      replica.command({ type: 'move', units: [dead, bystander], ...inSteps({ x: 128, z: 150 }) });
      match.run(600, () => expect(world.units.order[dead]).toBe(Order.idle));
      expect(scenario.metresFrom(bystander, 128, 150)).toBeLessThan(1);
      expect(scenario.metresFrom(dead, 116, 140)).toBe(0);
    }),
    { seed: 6, numRuns: 12, endOnFailure: true },
  );
});
