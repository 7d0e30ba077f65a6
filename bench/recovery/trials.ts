import { setTimeout as sleep } from 'node:timers/promises';
import type { Player } from '../../e2e/support/player.ts';
import type { LabMatch } from '../harness/lab.ts';
import { assertPageShowsBattle, longestGapDuring, readCounters, secondsFor } from '../harness/page.ts';
import { assertWorkload } from '../harness/workload.ts';

export const DEFAULT_UNITS = 256;

/** How long things are left, in milliseconds. */
export interface Waits {
  /** After a fault, while the longest wait for a snapshot is measured. */
  watchMs: number;
  /** With UDP blocked, after that. */
  blockedMs: number;
  /** From the guest's rejoin until the host leaves. */
  playMs: number;
}

/** Seconds, by the name of the measure. */
type Seconds = Record<string, number>;

/** Each trial gets a new Great Battle on the direct route. */
type Trial = (match: LabMatch, waits: Waits) => Promise<Seconds>;

const untilDirect = (player: Player): Promise<unknown> => player.until((state) => state.route === 'direct');

const longestGapAfter = (player: Player, watchMs: number, injectFault: () => void): Promise<number> =>
  longestGapDuring(player, () => {
    injectFault();
    return sleep(watchMs);
  });

const rejoin = (player: Player): Promise<number> =>
  secondsFor(async () => {
    await player.page.reload({ waitUntil: 'commit' });
    await player.playing();
  });

/** From the fault until `successor` is master and has a snapshot of its own making. The battle must then go on. */
async function takeover(successor: Player, injectFault: () => unknown): Promise<number> {
  const { master } = await successor.inspect();
  assertWorkload(!master, 'the successor not to be master yet', { master });
  const seconds = await secondsFor(async () => {
    await injectFault();
    await successor.until((state) => state.master);
    await successor.waitForSnapshots(1);
  });
  await assertPageShowsBattle(successor, DEFAULT_UNITS);
  return seconds;
}

async function blockUdp({ homes, guest }: LabMatch, { watchMs, blockedMs }: Waits): Promise<Seconds> {
  const udpDies = await longestGapAfter(guest, watchMs, () => homes[1].filter('noUdp'));
  await sleep(blockedMs);
  const { route } = await readCounters(guest);
  assertWorkload(route !== 'direct', 'the direct route to be lost', route);
  homes[1].filter('open');
  return { udpDies, udpReturns: await secondsFor(() => untilDirect(guest)) };
}

async function changeAddresses({ homes, guest }: LabMatch, { watchMs }: Waits): Promise<Seconds> {
  const guestMoves = await longestGapAfter(guest, watchMs, () => homes[1].takeAddress());
  await untilDirect(guest);
  const hostMoves = await longestGapAfter(guest, watchMs, () => homes[0].takeAddress());
  await untilDirect(guest);
  const directAfterMove = await secondsFor(async () => {
    homes[1].takeAddress();
    await guest.until((state) => state.route !== 'direct');
    await untilDirect(guest);
  });
  return { guestMoves, hostMoves, directAfterMove };
}

export const TRIALS: Trial[] = [
  async (match, waits) => {
    const { homes, host, guest } = match;
    const reload = await rejoin(guest);
    await untilDirect(guest);
    homes[1].filter('lossy');
    const lossyReload = await rejoin(guest);
    homes[1].filter('open');
    // The host leaves just before a new checkpoint is complete, when the successor has the most to replay.
    // The network faults fill that wait, since the Connection, and so the checkpoint, outlives them.
    const played = sleep(waits.playMs);
    await untilDirect(guest);
    const faults = { ...(await blockUdp(match, waits)), ...(await changeAddresses(match, waits)) };
    await played;
    const hostCloses = await takeover(guest, () => host.page.close({ runBeforeUnload: true }));
    return { reload, lossyReload, ...faults, hostCloses };
  },
  async ({ homes, host, guest }) => {
    const hostReloads = await takeover(guest, () => host.page.reload({ waitUntil: 'commit' }));
    await untilDirect(host);
    await host.playing();
    // Long enough that the new master no longer counts as starting up.
    await host.waitForSnapshots(50);
    return { hostReloads, hostVanishes: await takeover(host, () => homes[1].filter('unplugged')) };
  },
  async ({ host, guest }, { watchMs }) => {
    await guest.waitForSnapshots(100);
    const session = await host.page.context().newCDPSession(host.page);
    const hostFreezes = await longestGapDuring(guest, async () => {
      // A page that Playwright drives is never hidden, so it is given the event, and then stopped.
      await session.send('Debugger.enable');
      await host.page.evaluate(() => document.dispatchEvent(new Event('freeze')));
      await session.send('Debugger.pause');
      await sleep(watchMs);
    });
    const { master } = await guest.inspect();
    assertWorkload(master, 'the guest to be master', { master });
    await assertPageShowsBattle(guest, DEFAULT_UNITS);
    return { hostFreezes };
  },
  async ({ homes, server, guest }) => {
    homes[1].filter('noUdp');
    await guest.until((state) => state.route === 'relay');
    await server.kill();
    await sleep(1000);
    const { snapshots } = await readCounters(guest);
    await sleep(3600);
    const arrived = (await readCounters(guest)).snapshots - snapshots;
    assertWorkload(arrived === 0, 'no snapshots while the server is down', arrived);
    await server.start();
    const serverReturns = await secondsFor(() => guest.waitForSnapshots(2));
    await assertPageShowsBattle(guest, DEFAULT_UNITS);
    return { serverReturns };
  },
];
