import { living } from '../../../shared/netcode/replication/snapshot.ts';
import { fullHealth, weaponOf } from '../../../shared/rules/building-stats.ts';
import { FIELD_METRES, WORKERS_PER_FIELD } from '../../../shared/rules/economy.ts';
import { isUnit, NO_TARGET, slotOf } from '../../../shared/rules/targets.ts';
import { Activity } from '../../../shared/rules/units.ts';
import { rangeFrom } from '../../../shared/rules/weapons.ts';
import { heightAt, type Point } from '../../../shared/terrain/mesh.ts';
import { ZONE_METRES } from '../../../shared/terrain/placement.ts';
import type { Frame } from '../frame.ts';
import { BEACON_SECONDS } from '../input-feedback.ts';
import { above, GOLD, PALE, REFUSED, type Painter } from './painter.ts';

/** An unselected building with more than this share of its health has no health bar. */
const HEALTH_BAR_THRESHOLD = 0.9;
/** A wall under siege is all damaged, so only the stones that are in danger have one. */
const WALL_BAR_THRESHOLD = 0.5;
/** With more buildings than this selected, their ranges would hide the field. */
const MAX_RANGES = 4;

/** Outlines a footprint and, for a tower, its range, which is longer where the ground is lower. With no `level`, it has no range. */
function outline(
  painter: Painter,
  frame: Frame,
  kind: number,
  level: number | null,
  at: Point,
  colour: string,
): void {
  painter.traceFootprint(frame, kind, at);
  painter.stroke(colour);
  const weapon = level !== null && weaponOf(frame.rules, kind, level);
  if (!weapon) return;
  const height = ({ x, z }: Point): number => heightAt(frame.interpolated.terrain, x, z);
  painter.traceCircle(frame, at, weapon.rangeMetres, (rim) =>
    rangeFrom(weapon.rangeMetres, (height(at) - height(rim)) * frame.rules.ground.rangePerMetreAbove),
  );
  painter.stroke(colour, [8, 6]);
  painter.traceCircle(frame, at, weapon.minRangeMetres);
  painter.stroke(colour, [3, 5]);
}

/** A dashed line from the first point through the rest, each of which is ringed and labelled. */
function drawRoute(
  painter: Painter,
  frame: Frame,
  points: readonly Point[],
  labelOf: (index: number) => string,
): void {
  painter.traceLine(frame, points);
  painter.stroke(GOLD, [4, 6]);
  points.slice(1).forEach((point, index) => {
    painter.traceCircle(frame, point, 0.8);
    painter.stroke(GOLD);
    painter.label(above(frame, point, 1), labelOf(index), GOLD);
  });
}

function drawBuildings(painter: Painter, frame: Frame): void {
  const { buildings } = frame.interpolated.snapshot;
  const selected = new Set(frame.feedback.selectedBuildings);
  for (const slot of living(buildings)) {
    const [kind, level] = [buildings.kind[slot], buildings.level[slot]];
    const { halfMetres, heightMetres, weapon, wall } = frame.rules.buildings[kind];
    const place = { x: buildings.x[slot], z: buildings.z[slot] };
    const top = above(frame, place, heightMetres + Math.min(3, halfMetres * 1.5));
    const built = buildings.percentBuilt[slot] / 100;
    const health = buildings.health[slot] / fullHealth(frame.rules, kind, level);
    if (built < 1) painter.bar(top, halfMetres * 2, built, GOLD);
    else if (health < (selected.has(slot) ? 1 : wall ? WALL_BAR_THRESHOLD : HEALTH_BAR_THRESHOLD))
      painter.healthBar(top, halfMetres * 1.5, health, false);
    if (built === 1 && weapon && buildings.crew[slot] === NO_TARGET) painter.label(top, 'Needs a man', GOLD);
    if (buildings.recruits[slot] > 0) {
      painter.label(top, `Recruiting ${buildings.recruits[slot]}`, PALE);
      painter.bar(
        top && { ...top, y: top.y + 6 },
        halfMetres * 2,
        buildings.percentTrained[slot] / 100,
        '#6fb7ff',
      );
    }
    if (!selected.has(slot)) continue;
    outline(painter, frame, kind, selected.size <= MAX_RANGES ? level : null, place, PALE);
    const target = buildings.target[slot];
    if (isUnit(target) && selected.size <= MAX_RANGES) {
      painter.traceCircle(
        frame,
        { x: frame.interpolated.x[slotOf(target)], z: frame.interpolated.z[slotOf(target)] },
        1.6,
      );
      painter.stroke(REFUSED);
    }
    const { previewedLevel } = frame.feedback;
    if (previewedLevel !== null && selected.size <= MAX_RANGES)
      outline(painter, frame, kind, previewedLevel, place, GOLD);
    const rally = { x: buildings.rallyX[slot], z: buildings.rallyZ[slot] };
    if (rally.x > 0) drawRoute(painter, frame, [place, rally], () => 'Rally point');
  }
}

/** Labels oat fields while workers are selected, and spawn zones that are next to spawn or can be recruited at. */
function drawPlaces(painter: Painter, frame: Frame): void {
  const { interpolated, feedback, nextZones, rules } = frame;
  const { units } = interpolated.snapshot;
  for (const field of feedback.selected.some((slot) => rules.units[units.kind[slot]].isWorker)
    ? interpolated.terrain.fields
    : []) {
    const isAtWork = (slot: number): boolean =>
      units.activity[slot] === Activity.harvesting &&
      Math.hypot(interpolated.x[slot] - field.x, interpolated.z[slot] - field.z) < FIELD_METRES + 1;
    const hands = `${living(units).filter(isAtWork).length} of ${WORKERS_PER_FIELD} hands`;
    painter.label(above(frame, field, 4), `${field.yield > 1 ? 'Rich oats' : 'Oats'}: ${hands}`, GOLD);
  }
  interpolated.terrain.spawnZones.forEach((zone, index) => {
    const isNext = nextZones.includes(index);
    if (feedback.zone < 0 && !isNext) return;
    painter.traceCircle(frame, zone, ZONE_METRES);
    painter.stroke(
      isNext ? REFUSED : index === feedback.zone ? GOLD : PALE,
      index === feedback.zone ? [] : [6, 6],
    );
    const text = isNext
      ? 'The horde comes in here'
      : index === feedback.zone
        ? 'Your recruits appear here'
        : 'Click to recruit here';
    painter.label(above(frame, { x: zone.x, z: zone.z - ZONE_METRES }, 4), text, PALE);
  });
}

function drawAbilityAim(painter: Painter, frame: Frame): void {
  const { feedback, rules } = frame;
  if (!feedback.abilityAim) return;
  const { ability, from, at } = feedback.abilityAim;
  painter.traceCircle(frame, from, rules.abilities[ability].rangeMetres);
  painter.stroke(PALE, [8, 6]);
  if (!at) return;
  painter.traceCircle(frame, at, rules.abilities[ability].radiusMetres || 1.6);
  painter.fill('#f2c14e38');
  painter.stroke(GOLD);
}

/**
 * Draws buildings' bars and ranges, place labels, waypoints, pings, the build preview's outline and label, and the selection
 * box.
 */
export function drawCaptions(painter: Painter, frame: Frame): void {
  const { feedback, rules } = frame;
  drawBuildings(painter, frame);
  drawPlaces(painter, frame);
  drawAbilityAim(painter, frame);
  drawRoute(painter, frame, feedback.waypoints, (index) => String(index + 1));

  for (const beacon of feedback.beacons) {
    const age = frame.seconds - beacon.at;
    if (beacon.seat === null || age > BEACON_SECONDS) continue;
    painter.traceCircle(frame, beacon, 1 + (age % 1) * 4);
    painter.stroke(frame.kiltOf(beacon.seat).css);
    painter.label(above(frame, beacon, 2), '▼', frame.kiltOf(beacon.seat).css);
  }
  if (feedback.buildPreview) {
    const { plots, label: text, problem } = feedback.buildPreview;
    for (const plot of plots)
      outline(painter, frame, plot.kind, 0, plot, problem || plot.error ? REFUSED : PALE);
    const last = plots[plots.length - 1];
    painter.label(
      above(frame, last, rules.buildings[last.kind].heightMetres + 3),
      problem ?? text,
      problem ? REFUSED : PALE,
    );
  }
  if (feedback.box) {
    const [from, to] = feedback.box;
    const { context } = painter;
    context.fillStyle = '#fff6d822';
    context.strokeStyle = PALE;
    context.lineWidth = 1;
    context.fillRect(from.x, from.y, to.x - from.x, to.y - from.y);
    context.strokeRect(from.x, from.y, to.x - from.x, to.y - from.y);
  }
}
