import { living } from '../../../shared/protocol/snapshot.ts';
import { BUILDINGS, fullHealth, weaponOf } from '../../../shared/rules/buildings.ts';
import { FIELD_METRES, HANDS_PER_FIELD } from '../../../shared/rules/economy.ts';
import { NO_TARGET } from '../../../shared/rules/targets.ts';
import { Activity, UNITS } from '../../../shared/rules/units.ts';
import { rangeFrom } from '../../../shared/rules/weapons.ts';
import { heightAt, type Point } from '../../../shared/terrain/mesh.ts';
import { ZONE_METRES } from '../../../shared/terrain/placement.ts';
import { BEACON_SECONDS, type Frame } from '../frame.ts';
import {
  above,
  bar,
  GOLD,
  healthBar,
  label,
  PALE,
  REFUSED,
  stroke,
  traceCircle,
  traceFootprint,
  type Pen,
} from './painter.ts';

/** A building with more than this share of its health is only scratched, and has no bar. */
const HEALTH_BAR_THRESHOLD = 0.9;

/** A footprint and, for a tower, how far it throws from there: farther where the ground falls away. */
function outline(context: Pen, frame: Frame, kind: number, level: number, at: Point, colour: string): void {
  traceFootprint(context, frame, kind, at);
  stroke(context, colour);
  const weapon = weaponOf(kind, level);
  if (!weapon) return;
  const height = ({ x, z }: Point): number => heightAt(frame.interpolated.terrain, x, z);
  traceCircle(context, frame, at, weapon.rangeMetres, (rim) =>
    rangeFrom(weapon.rangeMetres, height(at) - height(rim)),
  );
  stroke(context, colour, [8, 6]);
  traceCircle(context, frame, at, weapon.minRangeMetres);
  stroke(context, colour, [3, 5]);
}

function drawBuildings(context: Pen, frame: Frame): void {
  const { buildings } = frame.interpolated.snapshot;
  for (const slot of living(buildings)) {
    const [kind, level] = [buildings.kind[slot], buildings.level[slot]];
    const { halfMetres, heightMetres, weapon } = BUILDINGS[kind];
    const place = { x: buildings.x[slot], z: buildings.z[slot] };
    const top = above(frame, place, heightMetres + Math.min(3, halfMetres * 1.5));
    const built = buildings.percentBuilt[slot] / 100;
    const health = buildings.health[slot] / fullHealth(kind, level);
    if (built < 1) bar(context, top, halfMetres * 2, built, GOLD);
    else if (health < (slot === frame.feedback.selectedBuilding ? 1 : HEALTH_BAR_THRESHOLD))
      healthBar(context, top, halfMetres * 1.5, health, false);
    if (built === 1 && weapon && buildings.crew[slot] === NO_TARGET) label(context, top, 'Needs a man', GOLD);
    if (buildings.recruits[slot] > 0) {
      label(context, top, `Recruiting ${buildings.recruits[slot]}`, PALE);
      bar(
        context,
        top && { ...top, y: top.y + 6 },
        halfMetres * 2,
        buildings.percentTrained[slot] / 100,
        '#6fb7ff',
      );
    }
    if (slot === frame.feedback.selectedBuilding) outline(context, frame, kind, level, place, PALE);
  }
}

/** Oat fields, for one who has men in hand; and spawn zones, where they matter next. */
function drawPlaces(context: Pen, frame: Frame): void {
  const { interpolated, feedback, nextZones } = frame;
  const { units } = interpolated.snapshot;
  for (const field of feedback.selected.some((slot) => UNITS[units.kind[slot]].handy)
    ? interpolated.terrain.fields
    : []) {
    const isAtWork = (slot: number): boolean =>
      units.activity[slot] === Activity.harvesting &&
      Math.hypot(interpolated.x[slot] - field.x, interpolated.z[slot] - field.z) < FIELD_METRES + 1;
    const hands = `${living(units).filter(isAtWork).length} of ${HANDS_PER_FIELD} hands`;
    label(context, above(frame, field, 4), `${field.yield > 1 ? 'Rich oats' : 'Oats'}: ${hands}`, GOLD);
  }
  interpolated.terrain.spawnZones.forEach((zone, index) => {
    const isNext = nextZones.includes(index);
    if (feedback.zone < 0 && !isNext) return;
    traceCircle(context, frame, zone, ZONE_METRES);
    stroke(
      context,
      isNext ? REFUSED : index === feedback.zone ? GOLD : PALE,
      index === feedback.zone ? [] : [6, 6],
    );
    const text = isNext
      ? 'The next wave comes in here'
      : index === feedback.zone
        ? 'Your recruits appear here'
        : 'Click to recruit here';
    label(context, above(frame, { x: zone.x, z: zone.z - ZONE_METRES }, 4), text, PALE);
  });
}

/** What is written over the scene: buildings' health, ranges, the build ghost's verdict, pings, the selection box. */
export function drawCaptions(context: Pen, frame: Frame): void {
  const { feedback } = frame;
  drawBuildings(context, frame);
  drawPlaces(context, frame);

  for (const beacon of feedback.beacons) {
    const age = frame.seconds - beacon.at;
    if (beacon.seat === null || age > BEACON_SECONDS) continue;
    traceCircle(context, frame, beacon, 1 + (age % 1) * 4);
    stroke(context, frame.kiltOf(beacon.seat).css);
    label(context, above(frame, beacon, 2), '▼', frame.kiltOf(beacon.seat).css);
  }
  if (feedback.buildPreview) {
    const { plots, label: text, refusal } = feedback.buildPreview;
    for (const plot of plots)
      outline(context, frame, plot.kind, 0, plot, refusal || plot.refusal ? REFUSED : PALE);
    const last = plots[plots.length - 1];
    label(
      context,
      above(frame, last, BUILDINGS[last.kind].heightMetres + 3),
      refusal ?? text,
      refusal ? REFUSED : PALE,
    );
  }
  if (feedback.box) {
    const [from, to] = feedback.box;
    context.fillStyle = '#fff6d822';
    context.strokeStyle = PALE;
    context.lineWidth = 1;
    context.fillRect(from.x, from.y, to.x - from.x, to.y - from.y);
    context.strokeRect(from.x, from.y, to.x - from.x, to.y - from.y);
  }
}
