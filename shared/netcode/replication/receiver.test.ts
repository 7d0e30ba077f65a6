import { expect, test } from 'vitest';
import { Receiver } from './receiver.ts';

/** When acks are sent in 1 s, if something arrives at each of these times. It is also polled every 100 ms, from 70. */
function ackTimes(arrivals) {
  let nowMs = 0;
  const times = [];
  class Stub extends Receiver {
    get progress() {
      return arrivals.filter((at) => at <= nowMs).length;
    }
    takeAck = () => ({});
  }
  const receiver = new Stub({ send: () => times.push(nowMs) }, { toMaster: () => null }, () => nowMs);
  for (; nowMs < 1000; nowMs++) if (arrivals.includes(nowMs) || nowMs % 100 === 70) receiver.poll();
  return times;
}

const every = (ms) => Array.from({ length: Math.ceil(1000 / ms) }, (_, index) => index * ms);

test('at ten snapshots a second, each is acknowledged as it comes', () => {
  expect(ackTimes(every(100))).toEqual(every(100));
});

test('the ack that is repeated for a lost snapshot delays no later one', () => {
  const arrivals = every(100).filter((at) => at !== 300);
  expect(ackTimes(arrivals)).toEqual([0, 100, 200, 370, 400, 500, 600, 700, 800, 900]);
});

test('a faster stream is acknowledged at most 15 times a second', () => {
  expect(ackTimes(every(10))).toEqual(every(70));
});
