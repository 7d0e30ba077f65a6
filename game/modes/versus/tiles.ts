import { isMustered } from '../../../shared/rules/units.ts';
import type { ActionName } from '../../input/actions.ts';
import type { Commander } from '../../input/commander.ts';
import { batchSize } from '../../input/recruiter.ts';
import { cancelRecruitTile } from '../../ui/commands/tiles.ts';
import { compassPoint, forDevice } from '../../ui/text.ts';
import type { TileGroup, Tile } from '../mode-ui.ts';

export function musterGroup({ context, rules }: Commander): TileGroup {
  const { points } = context.interpolated().snapshot.match;
  const tiles = rules.units.flatMap((rule, kind): Tile[] => {
    const { cost } = rule;
    const batch = batchSize(rules, kind);
    const tip = forDevice('With Shift: up to 15.', '');
    const tile = {
      name: rule.name as ActionName,
      cost: cost * batch,
      badge: batch > 1 ? `×${batch}` : '',
      isDimmed: points < cost,
      tip,
    };
    return isMustered(rule) ? [{ ...tile, currency: 'wisp' }] : [];
  });
  return { title: 'Muster', tiles };
}

export function siegeGroup({ context, recruiter }: Commander): TileGroup {
  const { terrain, snapshot } = context.interpolated();
  const point = compassPoint(terrain.spawnZones[recruiter.zone]);
  const initials = point.replace(/(\w)\w*-?/g, '$1').toUpperCase();
  return {
    title: 'Siege',
    tiles: [
      {
        name: 'nextZone',
        icon: 'ping',
        caption: `From ${initials}`,
        tip: `Your recruits now appear in the ${point}.`,
      },
      cancelRecruitTile(snapshot.bySeat.recruits[context.seat]),
      {
        name: 'raid',
        icon: 'horn',
        tip: 'The selected, or else all who stand idle, march on the factory and fight their way in.',
      },
    ],
  };
}
