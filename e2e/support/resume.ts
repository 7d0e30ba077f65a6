import { saveCheckpoint } from '../../shared/master/checkpoint.ts';
import { storeState } from '../../shared/records/stored-state.ts';
import type { World } from '../../shared/sim/world.ts';
import type { Player } from './player.ts';

/** The query that hosts a World's match. */
export function hosting({ settings, mode }: World): string {
  const names = ['seed', 'rate', 'map', ...mode.options.map(({ name }) => name)];
  return `?host=${settings.mode}&${names.map((name) => `${name}=${settings[name]}`).join('&')}`;
}

/**
 * Makes a lone host resume `world`, by storing it as the page's checkpoint and reloading. The host's match must have
 * the same settings.
 */
export async function resume(host: Player, world: World): Promise<void> {
  const { tick } = world.match;
  const stored = storeState(world.declaration, { tick, checkpoint: saveCheckpoint(world), log: [] });
  const state = { ...stored, checkpoint: Buffer.from(stored.checkpoint).toString('base64') };
  const { epoch } = await host.playing();
  await host.page.addInitScript((state) => {
    const kept = JSON.parse(sessionStorage.getItem('glenhold.match') ?? '{}') as object;
    sessionStorage.setItem('glenhold.match', JSON.stringify({ ...kept, state }));
  }, state);
  await host.page.reload();
  await host.until((state) => state.epoch > epoch && state.tick >= tick && state.units.length > 0);
}
