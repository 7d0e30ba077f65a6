import { MATCH_FIELDS } from '../shared/modes/registry.ts';
import { living } from '../shared/netcode/replication/snapshot.ts';
import { NO_SEAT } from '../shared/netcode/seats.ts';
import type { InterpolatedState } from '../shared/replica/interpolated-state.ts';
import { forkOf } from '../shared/rules/building-stats.ts';
import { UPGRADED } from '../shared/rules/choices/forks.ts';
import { Outcome } from '../shared/rules/match.ts';
import { isUnit, slotOf } from '../shared/rules/targets.ts';
import { PREFERENCE_NAMES } from '../shared/rules/weapons.ts';
import { heightAt } from '../shared/terrain/mesh.ts';
import { unitPixel } from './input/picking.ts';
import type { Inspection } from './inspection.ts';
import type { MatchScreen } from './match-screen.ts';
import type { ReplayMatch } from './records/replay-match.ts';
import type { RoomSession } from './session/room-session.ts';
import type { Camera, Pixel } from './view/camera.ts';

const seatOf = (seat: number): number | null => (seat === NO_SEAT ? null : seat);
const plain = (pixel: Pixel | null): Pixel | null => pixel && { x: pixel.x, y: pixel.y };

function occupants(
  interpolated: InterpolatedState,
  camera: Camera,
): Pick<Inspection, 'units' | 'buildings' | 'fields'> {
  const { units, buildings } = interpolated.snapshot;
  const onScreen = (x: number, z: number, metres: number): Pixel | null => {
    const pixel = camera.project(x, heightAt(interpolated.terrain, x, z) + metres, z);
    return pixel && camera.shows(pixel) ? plain(pixel) : null;
  };
  return {
    fields: interpolated.terrain.fields.map(({ x, z }) => ({ x, z, screen: onScreen(x, z, 0) })),
    units: living(units).map((id) => ({
      id,
      kind: interpolated.rules.units[units.kind[id]].name,
      seat: seatOf(units.seat[id]),
      x: interpolated.x[id],
      y: interpolated.y[id],
      z: interpolated.z[id],
      yaw: interpolated.yaw[id],
      health: units.health[id],
      screen: plain(unitPixel(interpolated, camera, id)),
    })),
    buildings: living(buildings).map((id) => {
      const [x, z, rule] = [
        buildings.x[id],
        buildings.z[id],
        interpolated.rules.buildings[buildings.kind[id]],
      ];
      return {
        id,
        kind: rule.name,
        seat: seatOf(buildings.seat[id]),
        x,
        z,
        health: buildings.health[id],
        percentBuilt: buildings.percentBuilt[id],
        crew: isUnit(buildings.crew[id]) ? slotOf(buildings.crew[id]) : null,
        level: Math.min(buildings.level[id], UPGRADED),
        fork: forkOf(interpolated.rules, buildings.kind[id], buildings.level[id])?.name ?? null,
        preference: PREFERENCE_NAMES[buildings.preference[id]],
        screen: onScreen(x, z, rule.heightMetres / 2),
      };
    }),
  };
}

export function inspect(
  session: RoomSession,
  shown: MatchScreen | null,
  replay: ReplayMatch | null = null,
): Inspection {
  const room = session.room.peek();
  const match = session.match.peek();
  const interpolated = (match ?? replay) && shown?.commander.context.interpolated();
  const replica = match?.shown;
  const state = interpolated?.snapshot.match;
  const inPlay =
    state?.outcome !== Outcome.open
      ? 'over'
      : state.paused || replica?.isPausedForOutage
        ? 'paused'
        : 'playing';
  return {
    phase: interpolated ? (replay ? 'replay' : inPlay) : room ? 'lobby' : 'menu',
    room: room?.code || null,
    seat: session.admission.peek()?.seat ?? null,
    master: !!match?.role.port,
    route: match?.route ?? null,
    transport: session.transport,
    epoch: room?.epoch ?? 0,
    tick: (replay ? interpolated?.snapshot : replica?.receiver.newest)?.tick ?? 0,
    drawnTick: interpolated?.snapshot.tick ?? 0,
    snapshots: match?.counts.snapshots ?? 0,
    resyncs: match?.counts.resyncs ?? 0,
    malformed: match?.counts.malformed ?? 0,
    projectiles: (replay?.player.shown ?? replica)?.projectiles.count ?? 0,
    drawCalls: shown?.drawCalls ?? 0,
    quality: shown?.quality.peek() ?? 'off',
    // Every mode's numbers are listed in every mode, since scripts rely on the keys.
    match: state ? { ...Object.fromEntries(MATCH_FIELDS.map((name) => [name, 0])), ...state } : {},
    selected: shown?.commander.selector.units ?? [],
    camera: shown && {
      ...shown.camera.focus,
      yaw: shown.camera.yaw,
      metresPerPixel: shown.camera.metresPerPixel,
    },
    ...(interpolated && shown
      ? occupants(interpolated, shown.camera)
      : { units: [], buildings: [], fields: [] }),
  };
}
