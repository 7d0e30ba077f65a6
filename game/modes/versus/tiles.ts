import { Team } from '../../../shared/rules/scale.ts';
import type { Commander } from '../../input/commander.ts';
import { bandOf } from '../../input/recruiter.ts';
import { dismissal } from '../../ui/commands/tiles.ts';
import { compassPoint, forDevice } from '../../ui/words.ts';
import type { Group, Tile } from '../mode-ui.ts';

export function horde({ context, rules }: Commander): Group {
  const { points } = context.interpolated().snapshot.match;
  const tiles = rules.units.flatMap(({ name, team, cost }, kind): Tile[] => {
    const band = bandOf(rules, kind);
    const tip = forDevice('With Shift: up to 15.', '');
    const tile = { name, cost: cost * band, badge: band > 1 ? `×${band}` : '', isDim: points < cost, tip };
    return team === Team.horde && name !== 'chieftain' ? [{ ...tile, name, currency: 'wisp' }] : [];
  });
  return { title: 'Muster', tiles };
}

export function siege({ context, recruiter }: Commander): Group {
  const { terrain, snapshot } = context.interpolated();
  const point = compassPoint(terrain.spawnZones[recruiter.zone]);
  const initials = point.replace(/(\w)\w*-?/g, '$1').toUpperCase();
  return {
    title: 'Siege',
    tiles: [
      {
        name: 'nextZone',
        icon: 'ping',
        word: `From ${initials}`,
        tip: `Your recruits now appear in the ${point}.`,
      },
      dismissal(snapshot.match.recruits),
      {
        name: 'raid',
        icon: 'horn',
        tip: 'The selected, or else all who stand idle, march on the factory and fight their way in.',
      },
    ],
  };
}
