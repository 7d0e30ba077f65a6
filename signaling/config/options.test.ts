import { availableParallelism } from 'node:os';
import { expect, test } from 'vitest';
import { readOptions } from './options.ts';
import { UsageError } from './usage-error.ts';

test('a flag overrides its variable, which overrides plain PORT, which overrides the default', () => {
  const env = { GLENHOLD_PORT: '2', PORT: '3' };
  const ports = [
    readOptions(['--port', '1'], env),
    readOptions([], env),
    readOptions([], { PORT: '3' }),
    readOptions([], {}),
  ];
  expect(ports.map(({ port }) => port)).toEqual([1, 2, 3, 3000]);
});

test('TURN is embedded, external or disabled', () => {
  expect(readOptions([], {}).turn).toEqual({ port: 3478 });
  expect(readOptions([], { GLENHOLD_NO_TURN: 'true' }).turn).toBeNull();
  expect(
    readOptions(['--turn-url', 'turn:a.example, turns:a.example:443', '--turn-secret', 's'], {}).turn,
  ).toEqual({
    urls: ['turn:a.example', 'turns:a.example:443'],
    secret: 's',
  });
});

test('dedicated masters are capped in number and size', () => {
  expect(readOptions([], {}).caps).toMatchObject({ masters: 10 * availableParallelism(), units: 1024 });
  expect(
    readOptions(['--max-masters', '0', '--master-threads', '3'], { GLENHOLD_MAX_MASTER_UNITS: '4096' }).caps,
  ).toEqual({
    threads: 3,
    masters: 0,
    units: 4096,
  });
});

test('one address may have half of the dedicated masters by default', () => {
  const share = (...args) => readOptions(args, {}).limits.mastersPerAddress;
  expect([
    share('--max-masters', '20'),
    share('--max-masters', '1'),
    share('--max-master-share', '20'),
  ]).toEqual([10, 1, 20]);
});

test.each([
  ['--max-masters many', /--max-masters must be a number from 0/],
  ['--max-master-units 100', /from 256 to 10240/],
  ['--port 70000', /--port must be a number/],
  ['--turn-port x', /--turn-port must be a number/],
  ['--public-ip glen', /IPv4/],
  ['--turn-url turn:a.example', /go together/],
  ['--turn-url http://a.example --turn-secret s', /must look like/],
  ['--turn-url stun:a.example?transport=udp', /must look like/],
  ['--turn-url stun:a.example:99999', /must look like/],
  ['--turn-url stun:a.example --turn-secret s', /go together/],
  ['--trust-proxy nginx', /number of hops, or addresses/],
  ['--origin glen.example', /must look like https/],
  ['--frame-ancestors *', /must look like https/],
  ['--frame-ancestors https://a.example;script-src', /must look like https/],
  ['--max-per-address 0', /from 1 to/],
  ['--log-level loud', /can be debug/],
  ['--redis-url :hunter2@glen --secret s', /^--redis-url must look like redis:[/.:\d]+$/],
  ['--redis-url redis://glen/first --secret s', /must look like redis/],
  ['--redis-url redis://:100%@glen --secret s', /^--redis-url must have each %[^@]*$/],
  ['--redis-url redis://glen', /needs --secret/],
  ['--colour', /Unknown option.*See --help/],
])('%s gives a one-line error', (args, message) => {
  expect(() => readOptions(args.split(' '), {})).toThrow(UsageError);
  expect(() => readOptions(args.split(' '), {})).toThrow(message);
});
