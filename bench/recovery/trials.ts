import { setTimeout as sleep } from 'node:timers/promises';
import type { Player } from '../../e2e/support/player.ts';
import type { Pair } from '../harness/lab.ts';

/** Each trial gets a new 256-unit Great Battle on the direct route, and returns seconds by name. */
type Trial = (pair: Pair) => Promise<Record<string, number>>;

async function secondsFor(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

/** The longest wait for a snapshot in the seconds after a mishap, timed within the page. */
async function longestGapAfter({ page }: Player, injectFault: () => void): Promise<number> {
  const watch = page.evaluate(async () => {
    let [longest, seen, seenAt] = [0, -1, performance.now()];
    for (
      const end = seenAt + 8000;
      performance.now() < end;
      await new Promise((wake) => setTimeout(wake, 10))
    ) {
      const { snapshots } = window.glenhold.inspect();
      longest = Math.max(longest, performance.now() - seenAt);
      if (snapshots !== seen) [seen, seenAt] = [snapshots, performance.now()];
    }
    return longest / 1000;
  });
  await sleep(300);
  injectFault();
  return watch;
}

const onDirect = (player: Player): Promise<unknown> => player.until((state) => state.route === 'direct');

const rejoin = (player: Player): Promise<number> =>
  secondsFor(async () => {
    await player.page.reload({ waitUntil: 'commit' });
    await player.playing();
  });

/** From the mishap until the guest is master and has a snapshot of its own making. */
const takeover = (guest: Player, injectFault: () => unknown): Promise<number> =>
  secondsFor(async () => {
    await injectFault();
    await guest.until((state) => state.master);
    await guest.hears(1);
  });

export const TRIALS: Trial[] = [
  async ({ homes, guest }) => {
    const udpDies = await longestGapAfter(guest, () => homes[1].filter('noUdp'));
    await sleep(25_000);
    homes[1].filter('open');
    return { udpDies, udpReturns: await secondsFor(() => onDirect(guest)) };
  },
  async ({ homes, guest }) => {
    const guestMoves = await longestGapAfter(guest, () => homes[1].takeAddress());
    await onDirect(guest);
    const hostMoves = await longestGapAfter(guest, () => homes[0].takeAddress());
    await onDirect(guest);
    const directAfterMove = await secondsFor(async () => {
      homes[1].takeAddress();
      await guest.until((state) => state.route !== 'direct');
      await onDirect(guest);
    });
    return { guestMoves, hostMoves, directAfterMove };
  },
  async ({ homes, host, guest }) => {
    const reload = await rejoin(guest);
    await onDirect(guest);
    homes[1].filter('lossy');
    const lossyReload = await rejoin(guest);
    homes[1].filter('open');
    // Just before a new checkpoint is complete, the heir has the most to replay.
    await sleep(110_000);
    return {
      reload,
      lossyReload,
      hostCloses: await takeover(guest, () => host.page.close({ runBeforeUnload: true })),
    };
  },
  async ({ homes, host, guest }) => {
    const hostReloads = await takeover(guest, () => host.page.reload({ waitUntil: 'commit' }));
    await onDirect(host);
    await host.playing();
    // Long enough that the new master no longer counts as setting up.
    await host.hears(50);
    return { hostReloads, hostVanishes: await takeover(host, () => homes[1].filter('unplugged')) };
  },
  async ({ homes, server, guest }) => {
    homes[1].filter('noUdp');
    await guest.until((state) => state.route === 'relay');
    await server.kill();
    await sleep(5000);
    await server.start();
    return { serverReturns: await secondsFor(() => guest.hears(2)) };
  },
];
