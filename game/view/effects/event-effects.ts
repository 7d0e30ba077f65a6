import { BUILDINGS } from '../../../shared/rules/buildings.ts';
import { PROJECTILES } from '../../../shared/rules/projectiles.ts';
import { Team } from '../../../shared/rules/scale.ts';
import { isBuilding } from '../../../shared/rules/targets.ts';
import { HEAVY_MASS, UNITS } from '../../../shared/rules/units.ts';
import { WATER_LEVEL } from '../../../shared/terrain/mesh.ts';
import type { Effects, Spray } from './effects.ts';
import type { Frame } from '../frame.ts';
import { rgb } from '../scene/lighting.ts';
import { PLANK, STONE } from '../models/colours.ts';
import { FIGURES } from '../models/figures.ts';
import { MISSILES } from '../models/projectiles.ts';
import type { Happening } from '../event-detector.ts';

export const [DUST, STEAM, SMOKE] = [0xdccaa2, 0xfffcf4, 0x4d4850].map(rgb);
const [SPRAY, SCORCH, GLOOM, RUBBLE, SPLINTER] = [0xe4f6ff, 0x4a4038, 0x74589c, STONE, PLANK].map(rgb);

const spray = (
  speck: Spray['speck'],
  count: number,
  size: number,
  seconds: number,
  outwards: number,
  upwards: number,
): Spray => ({ speck, count, size, seconds, outwards, upwards });

export const SPRAYS = {
  crumbs: spray('chip', 3, 0.11, 0.55, 2.4, 4),
  splash: spray('chip', 14, 0.2, 1, 5, 8),
  rubble: spray('chip', 16, 0.24, 2, 3.2, 9),
  wisp: spray('puff', 1, 0.25, 0.6, 0.6, 0.8),
  cloud: spray('puff', 7, 0.7, 0.9, 4.5, 1.2),
  smoke: spray('puff', 1, 0.9, 3.6, 0.4, 2.6),
  flame: spray('flame', 1, 0.5, 0.7, 0.5, 1.5),
  coin: spray('coin', 1, 0.24, 0.9, 0.4, 5.5),
  coins: spray('coin', 9, 0.3, 1.3, 2.4, 7),
  note: spray('note', 1, 0.3, 1.8, 1, 1.2),
};

function land(effects: Effects, { kind, x, y, z }: Happening): void {
  const { name, splashMetres, radiusMetres } = PROJECTILES[kind];
  const { colour, splatMetres } = MISSILES[name];
  if (y < WATER_LEVEL) return effects.spray(SPRAYS.splash, x, WATER_LEVEL, z, SPRAY, radiusMetres * 1.6);
  effects.spray(
    splashMetres > 0 ? SPRAYS.splash : SPRAYS.crumbs,
    x,
    y,
    z,
    rgb(colour),
    splashMetres > 0 ? Math.max(1, splashMetres / 3) : 0.6 + radiusMetres * 2,
  );
  if (splashMetres > 0)
    effects.spray(SPRAYS.cloud, x, y, z, splatMetres > 0 ? STEAM : DUST, Math.max(1.2, splashMetres * 0.45));
  if (splatMetres > 0) effects.splat(x, z, rgb(colour), splatMetres * (0.8 + Math.random() * 0.4));
  else if (splashMetres > 0) effects.splat(x, z, SCORCH, splashMetres);
}

function stage(effects: Effects, happening: Happening, hasPurse: boolean): void {
  const { type, kind, slot, x, y, z } = happening;
  switch (type) {
    case 'projectileLanded':
      return land(effects, happening);
    case 'projectileLaunched':
      if (isBuilding(slot))
        effects.spray(SPRAYS.cloud, x, y + 0.5, z, STEAM, PROJECTILES[kind].splashMetres > 0 ? 0.8 : 0.35);
      return;
    case 'unitCame':
      return effects.spray(
        SPRAYS.cloud,
        x,
        y + 0.4,
        z,
        UNITS[kind].team === Team.horde ? GLOOM : DUST,
        UNITS[kind].radiusMetres * 0.9,
      );
    case 'unitHurt':
      return effects.spray(
        SPRAYS.crumbs,
        x,
        y + UNITS[kind].heightMetres * 0.6,
        z,
        rgb(FIGURES[UNITS[kind].name].chips),
      );
    case 'unitFell': {
      const { name, team, radiusMetres, mass } = UNITS[kind];
      effects.spray(SPRAYS.cloud, x, y + 0.5, z, team === Team.horde ? GLOOM : DUST, radiusMetres);
      if (mass >= HEAVY_MASS) effects.spray(SPRAYS.rubble, x, y + 2, z, rgb(FIGURES[name].chips), 1.8);
      if (team === Team.horde && hasPurse)
        effects.spray(mass >= HEAVY_MASS ? SPRAYS.coins : SPRAYS.coin, x, y + 1.5, z, DUST);
      return;
    }
    case 'buildingBegun':
    case 'buildingFinished':
      return effects.spray(SPRAYS.cloud, x, y + 0.4, z, DUST, BUILDINGS[kind].halfMetres * 0.6);
    case 'buildingUpgraded':
      return effects.spray(SPRAYS.coins, x, y + BUILDINGS[kind].heightMetres + 1, z, DUST);
    case 'buildingHurt':
      return effects.spray(SPRAYS.crumbs, x, y + BUILDINGS[kind].heightMetres * 0.8, z, RUBBLE, 1.8);
    case 'buildingFell': {
      const { halfMetres, heightMetres } = BUILDINGS[kind];
      for (const [colour, share] of [
        [RUBBLE, 0.3],
        [SPLINTER, 0.8],
      ] as const) {
        effects.spray(SPRAYS.cloud, x, y + heightMetres * share, z, DUST, halfMetres * 1.1);
        effects.spray(SPRAYS.rubble, x, y + heightMetres * share, z, colour, 0.6 + halfMetres * 0.35);
      }
      return effects.splat(x, z, SCORCH, halfMetres * 1.7);
    }
  }
}

/** Gives each thing that happened in view its dust, debris and stain. */
export function stageNews(effects: Effects, { news, camera, interpolated }: Frame): void {
  const hasPurse = interpolated.snapshot.buildings.alive.length > 0;
  for (const each of news) if (camera.sees(each.x, each.y, each.z, 8)) stage(effects, each, hasPurse);
}
