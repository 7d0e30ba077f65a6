import { expect, test } from 'vitest';
import { Outbox } from './outbox.ts';

test('a new socket gets the latest of each request again, and a kick is reported instead of repeated', () => {
  const sent = [];
  const outbox = new Outbox(({ request }, confirm) => sent.push({ request, confirm }));
  outbox.add({ name: 'configure', request: { password: 'nee' }, madeAt: 0 });
  outbox.add({ name: 'configure', request: { password: 'neeps' }, madeAt: 0 });
  outbox.add({ name: 'kick', request: { seat: 1 }, madeAt: 0 });
  sent.length = 0;
  expect(outbox.resend()).toEqual(['the removal']);
  expect(sent.map(({ request }) => request)).toEqual([{ password: 'neeps' }]);
  sent[0].confirm();
  expect(outbox.pending.value).toEqual([]);
});
