interface InspectedEntity {
  /** The slot, which is the same in every browser for as long as the entity lives. */
  id: number;
  kind: string;
  seat: number | null;
  x: number;
  z: number;
  health: number;
  /** CSS pixels where a click selects it; null when out of view. */
  screen: { x: number; y: number } | null;
}

/** A copy of what this browser's replica holds. docs/reference.md describes each field. */
export interface Inspection {
  phase: 'menu' | 'lobby' | 'playing' | 'paused' | 'over' | 'replay';
  room: string | null;
  seat: number | null;
  master: boolean;
  route: 'local' | 'direct' | 'turn' | 'relay' | null;
  transport: 'websocket' | 'polling' | null;
  epoch: number;
  tick: number;
  drawnTick: number;
  snapshots: number;
  resyncs: number;
  malformed: number;
  projectiles: number;
  drawCalls: number;
  quality: 'high' | 'medium' | 'low' | 'off';
  match: Record<string, number>;
  units: (InspectedEntity & { y: number; yaw: number })[];
  buildings: (InspectedEntity & {
    percentBuilt: number;
    crew: number | null;
    level: number;
    fork: string | null;
    preference: string;
  })[];
  fields: Pick<InspectedEntity, 'x' | 'z' | 'screen'>[];
  selected: number[];
  camera: { x: number; z: number; yaw: number; metresPerPixel: number } | null;
}

declare global {
  interface Window {
    glenhold: { inspect(): Inspection };
  }
}
