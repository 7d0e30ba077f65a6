import { describe, expect, onTestFinished, test } from 'vitest';
import { lacksRedis, RedisServer } from '../../e2e/support/redis.ts';
import { seatOf, serve } from '../clients.testing.ts';
import { PASSWORD_GUESS_RATE, RATES } from '../config/limits.ts';

const times = (count, ask) => Promise.all(Array.from({ length: count }, (_, each) => ask(each)));
const count = (clients, error) => clients.filter(({ entry }) => entry.error === error).length;

describe.each(['the embedded store', ...(lacksRedis ? [] : ['Redis'])])(
  'from one address, on %s',
  (store) => {
    async function open() {
      const redis = store === 'Redis' ? await new RedisServer().start() : null;
      onTestFinished(() => redis?.kill());
      return serve({ redisUrl: redis?.url, now: () => 0, flags: ['--max-per-address', '500'] });
    }

    test('a hundred right codes at once are all admitted', async () => {
      const app = await open();
      const hosts = await times(100, () => app.host());
      const guests = await times(100, (each) => app.join(hosts[each].room.code));
      expect(guests.map(({ entry }) => entry.seat)).toEqual(Array(100).fill(1));
    });

    test('wrong codes are limited even in parallel, and an invite still works', async () => {
      const app = await open();
      const { code } = (await app.host()).room;
      const tries = await times(RATES.guesses.points + 10, () => app.join('CCCCCC'));
      expect([count(tries, 'unknown'), count(tries, 'tooManyGuesses')]).toEqual([RATES.guesses.points, 10]);
      const guesser = tries.find(({ entry }) => entry.error === 'tooManyGuesses');
      const again = await guesser.ask('join', { name: '', page: 1, code, seats: [], ticket: null });
      expect([again, (await app.join(code)).entry.seat]).toEqual([{ error: 'tooManyGuesses' }, 1]);
    });

    test('wrong passwords lock only that room, and only to those without a seat', async () => {
      const app = await open();
      const hosts = await times(2, () => app.host());
      for (const host of hosts) await host.ask('configure', { password: 'neeps' });
      const [code, other] = hosts.map(({ room }) => room.code);
      const [, burst] = PASSWORD_GUESS_RATE;
      expect(count(await times(burst + 10, () => app.join(other)), 'password')).toBe(burst + 10);
      const tries = await times(burst + 10, (each) => app.join(code, { password: `try ${each}` }));
      expect([count(tries, 'password'), count(tries, 'tooManyGuesses')]).toEqual([burst, 10]);
      expect((await app.join(code, { password: 'neeps' })).entry).toEqual({ error: 'tooManyGuesses' });
      expect((await app.join(other, { password: 'neeps' })).entry.seat).toBe(1);
      expect((await app.join(code, { ...seatOf(hosts[0]), page: hosts[0].page })).entry.seat).toBe(0);
    });
  },
);
