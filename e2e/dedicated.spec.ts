import { expect } from '@playwright/test';
import { test } from './support/fixtures.ts';
import { startPair } from './support/player.ts';

const masterWorkers = ({ page }) => page.workers().filter((worker) => worker.url().includes('master.worker'));

test('the server runs the match over WebRTC or the socket, and it goes on when its creator leaves', async ({
  open,
  server,
}) => {
  const host = await open('?host=coop&master=server');
  // The embedded TURN server does not lead to a dedicated master, and that must not keep a player out.
  const guest = await startPair(host, (invite) => open(`${invite}&route=turn`));
  const { room } = await guest.inspect();
  const spectator = await open(`?join=${room}&watch=1`);
  await spectator.seesArrive(await host.orderOne(70, 70));
  for (const player of [host, guest, spectator]) {
    await player.until(({ route }) => route === (player === guest ? 'relay' : 'direct'));
    expect(await player.inspect()).toMatchObject({ master: false, epoch: 1, malformed: 0 });
    await expect.poll(() => masterWorkers(player)).toEqual([]);
  }

  await host.page.close({ runBeforeUnload: true });
  await spectator.page.reload();
  await spectator.until((state) => state.seat === 8 && state.units.length > 0);
  await spectator.seesArrive(await guest.orderOne(-70, 70));
  expect(await guest.inspect()).toMatchObject({ phase: 'playing', master: false, epoch: 1, resyncs: 0 });

  await server.kill();
  await server.start();
  for (const player of [guest, spectator])
    await player.until((state) => state.phase === 'lobby' && state.room === room);
});
