import { expect, test, vi } from 'vitest';
import { CheckpointWait } from './checkpoint-wait.ts';

const OLD = { tick: 100, state: Uint8Array.of(1) };

function waiting() {
  const replica = {
    receiver: { newest: { tick: 9000 } },
    successor: { checkpoint: OLD },
    connection: { silentMs: 0 },
    requestCheckpoint: vi.fn(),
  };
  const wait = new CheckpointWait();
  return { replica, wait, result: wait.add(replica, 0) };
}

test('an old checkpoint is not saved while the master is sending a new one', async () => {
  const { replica, wait, result } = waiting();
  wait.poll(replica, true, 50_000);
  expect([wait.isWaiting, replica.requestCheckpoint.mock.calls.length]).toEqual([true, 1]);
  replica.successor.checkpoint = { tick: 9003, state: Uint8Array.of(2) };
  wait.poll(replica, true, 60_000);
  expect(await result).toEqual(Uint8Array.of(2));
});

test('an old checkpoint is saved when the master is silent', async () => {
  const { replica, wait, result } = waiting();
  replica.connection.silentMs = 7000;
  wait.poll(replica, true, 7000);
  expect(await result).toBe(OLD.state);
});
