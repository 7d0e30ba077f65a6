import type { Ruleset } from '../../../shared/rules/ruleset.ts';
import { Team } from '../../../shared/rules/scale.ts';
import { isBuilding } from '../../../shared/rules/targets.ts';
import { WATER_LEVEL } from '../../../shared/terrain/mesh.ts';
import type { GameEvent } from '../event-detector.ts';
import type { Frame } from '../frame.ts';
import { PLANK, STONE } from '../models/colours.ts';
import { FIGURES } from '../models/figures.ts';
import { PROJECTILE_LOOKS } from '../models/projectiles.ts';
import { rgb } from '../scene/lighting.ts';
import { BURSTS, DUST, STEAM } from './bursts.ts';
import type { Effects } from './effects.ts';

const [WATER_SPRAY, SCORCH, HORDE_DUST, RUBBLE, SPLINTER] = [0xe4f6ff, 0x4a4038, 0x74589c, STONE, PLANK].map(
  rgb,
);

function emitLanding(rules: Ruleset, effects: Effects, { kind, x, y, z }: GameEvent): void {
  const { name, splashMetres, radiusMetres } = rules.projectiles[kind];
  const { colour, splatMetres } = PROJECTILE_LOOKS[name];
  if (y < WATER_LEVEL) return effects.emit(BURSTS.splash, x, WATER_LEVEL, z, WATER_SPRAY, radiusMetres * 1.6);
  effects.emit(
    splashMetres > 0 ? BURSTS.splash : BURSTS.crumbs,
    x,
    y,
    z,
    rgb(colour),
    splashMetres > 0 ? Math.max(1, splashMetres / 3) : 0.6 + radiusMetres * 2,
  );
  if (splashMetres > 0)
    effects.emit(BURSTS.cloud, x, y, z, splatMetres > 0 ? STEAM : DUST, Math.max(1.2, splashMetres * 0.45));
  if (splatMetres > 0) effects.addSplat(x, z, rgb(colour), splatMetres * (0.8 + Math.random() * 0.4));
  else if (splashMetres > 0) effects.addSplat(x, z, SCORCH, splashMetres);
}

function emitFor(rules: Ruleset, effects: Effects, event: GameEvent): void {
  const { type, kind, slot, x, y, z } = event;
  switch (type) {
    case 'projectileLanded':
      return emitLanding(rules, effects, event);
    case 'projectileLaunched':
      if (isBuilding(slot))
        effects.emit(
          BURSTS.cloud,
          x,
          y + 0.5,
          z,
          STEAM,
          rules.projectiles[kind].splashMetres > 0 ? 0.8 : 0.35,
        );
      return;
    case 'unitSpawned':
      return effects.emit(
        BURSTS.cloud,
        x,
        y + 0.4,
        z,
        rules.units[kind].team === Team.horde ? HORDE_DUST : DUST,
        rules.units[kind].radiusMetres * 0.9,
      );
    case 'unitHurt':
      return effects.emit(
        BURSTS.crumbs,
        x,
        y + rules.units[kind].heightMetres * 0.6,
        z,
        rgb(FIGURES[rules.units[kind].name].debrisColour),
      );
    case 'unitDied': {
      const { name, team, radiusMetres, mass } = rules.units[kind];
      effects.emit(BURSTS.cloud, x, y + 0.5, z, team === Team.horde ? HORDE_DUST : DUST, radiusMetres);
      if (mass >= rules.combat.heavyMass)
        effects.emit(BURSTS.rubble, x, y + 2, z, rgb(FIGURES[name].debrisColour), 1.8);
      if (team === Team.horde && rules.economy.earnsBounties.clans)
        effects.emit(mass >= rules.combat.heavyMass ? BURSTS.coins : BURSTS.coin, x, y + 1.5, z, DUST);
      return;
    }
    case 'buildingStarted':
    case 'buildingFinished':
      return effects.emit(BURSTS.cloud, x, y + 0.4, z, DUST, rules.buildings[kind].halfMetres * 0.6);
    case 'buildingUpgraded':
      return effects.emit(BURSTS.coins, x, y + rules.buildings[kind].heightMetres + 1, z, DUST);
    case 'buildingHurt':
      return effects.emit(BURSTS.crumbs, x, y + rules.buildings[kind].heightMetres * 0.8, z, RUBBLE, 1.8);
    case 'buildingDestroyed': {
      const { halfMetres, heightMetres } = rules.buildings[kind];
      for (const [colour, share] of [
        [RUBBLE, 0.3],
        [SPLINTER, 0.8],
      ] as const) {
        effects.emit(BURSTS.cloud, x, y + heightMetres * share, z, DUST, halfMetres * 1.1);
        effects.emit(BURSTS.rubble, x, y + heightMetres * share, z, colour, 0.6 + halfMetres * 0.35);
      }
      return effects.addSplat(x, z, SCORCH, halfMetres * 1.7);
    }
  }
}

/** Emits the dust, debris and splats for each of the frame's events that is in view. */
export function emitEventEffects(rules: Ruleset, effects: Effects, { events, camera }: Frame): void {
  for (const each of events) if (camera.sees(each.x, each.y, each.z, 8)) emitFor(rules, effects, each);
}
