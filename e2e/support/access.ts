import { AxeBuilder } from '@axe-core/playwright';
import { expect } from '@playwright/test';
import type { Player } from './player.ts';

/** Fails on anything that axe finds serious or critical in what the player now sees. */
export async function expectAccessible({ page }: Player): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}
