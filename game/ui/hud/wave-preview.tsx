import type { JSX } from 'preact';
import { MAP_MIDDLE } from '../../../shared/rules/scale.ts';
import type { Point } from '../../../shared/terrain/mesh.ts';
import type { HudContext } from '../../modes/mode-ui.ts';
import { ENTITY_INFO, purposeOf, statsOf, type EntityName } from '../entity-info.ts';
import { Icon } from '../icon.tsx';
import { Portrait } from '../pictures.tsx';
import { compassPoint, thousands } from '../text.ts';

/** The direction of a place from the middle of the map, as a CSS angle clockwise from the top of the screen. */
const bearing = ({ x, z }: Point, yaw: number): string =>
  `${(Math.atan2(x - MAP_MIDDLE, MAP_MIDDLE - z) + yaw).toFixed(2)}rad`;

export function WaveUnit({
  hud,
  name,
  count,
  title = ENTITY_INFO[name].title,
}: {
  hud: HudContext;
  name: EntityName;
  count: number;
  title?: string;
}): JSX.Element {
  const { commander, tooltips } = hud;
  const purpose = purposeOf(commander.rules, name);
  return (
    <button
      class="wave-unit"
      aria-label={`${count} × ${title}`}
      {...tooltips.trigger({
        title,
        description: purpose,
        entity: name,
        stats: statsOf(commander.rules, name),
      })}
    >
      <Portrait of={name} />
      {thousands(count)}
    </button>
  );
}

/** An arrow for each spawn zone. Pressing one looks there. */
export function SpawnDirections({ hud, zones }: { hud: HudContext; zones: Point[] }): JSX.Element {
  const { camera } = hud.commander;
  const { tooltips } = hud;
  return (
    <>
      {zones.map((zone, index) => {
        const title = `From the ${compassPoint(zone)}`;
        return (
          <button
            key={index}
            class="spawn-direction"
            aria-label={title}
            {...tooltips.trigger({ title, description: 'Press to look there.' }, () => camera.lookAt(zone))}
          >
            <i style={{ rotate: bearing(zone, camera.yaw) }}>
              <Icon name="arrow" />
            </i>
            {zones.length === 1 && compassPoint(zone)}
          </button>
        );
      })}
    </>
  );
}
