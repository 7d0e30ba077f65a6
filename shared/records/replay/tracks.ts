// A track is one cell through a block's frames: its first value, and then each change. A path is a track of two
// cells, X and Z, that is joined by straight lines. So a unit that stands, or walks straight, costs almost nothing.

import type { WordReader } from '../container.ts';
import { RecordError } from '../record-error.ts';

type Frames = readonly ArrayLike<number>[];

/** One column's tracks. A row's changes end at `ends[row]`, and each has a frame, and a value in each of `values`. */
export interface Tracks {
  first: Uint32Array[];
  ends: Uint32Array;
  frames: Uint32Array;
  values: Uint32Array[];
}

const zigzag = (number: number): number => ((number << 1) ^ (number >> 31)) >>> 0;
const unzigzag = (word: number): number => (word >>> 1) ^ -(word & 1);

/** Collects changes, row by row. */
class TrackWriter {
  private readonly counts: Uint32Array;
  private readonly gaps: number[] = [];
  private readonly differences: number[][];
  private row = -1;
  private frame = 0;
  private readonly last: number[] = [];

  constructor(private readonly first: ArrayLike<number>[]) {
    this.counts = new Uint32Array(first[0].length);
    this.differences = first.map(() => []);
  }

  get parts(): ArrayLike<number>[] {
    return [...this.first, this.counts, this.gaps, ...this.differences];
  }

  add(row: number, frame: number, ...values: number[]): void {
    const isFirst = row !== this.row;
    this.counts[row]++;
    this.gaps.push(frame - (isFirst ? 0 : this.frame));
    values.forEach((value, index) => {
      this.differences[index].push(zigzag(value - (isFirst ? this.first[index][row] : this.last[index])));
      this.last[index] = value;
    });
    this.row = row;
    this.frame = frame;
  }
}

/** `alive` is for a list, whose cells are not followed while their slot is empty. */
export function writeTracks(cells: Frames, alive?: Frames): ArrayLike<number>[] {
  const writer = new TrackWriter([cells[0]]);
  for (let row = 0; row < cells[0].length; row++) {
    for (let frame = 1, was = cells[0][row]; frame < cells.length; frame++) {
      if (cells[frame][row] !== was && alive?.[frame][row] !== 0)
        writer.add(row, frame, (was = cells[frame][row]));
    }
  }
  return writer.parts;
}

export interface Precision {
  /** Positions are stored in multiples of this, and a path keeps within `tolerance` of them. Both are in steps. */
  step: number;
  tolerance: number;
}

type Register = Record<'alive' | 'generation' | 'x' | 'z', Uint16Array>;

/** The speeds along one axis at which a line from the last point passes near every position since. */
class SpeedRange {
  private least = -Infinity;
  private most = Infinity;

  reset(): void {
    this.least = -Infinity;
    this.most = Infinity;
  }

  allows(distance: number, ticks: number): boolean {
    return distance >= this.least * ticks && distance <= this.most * ticks;
  }

  narrow(distance: number, ticks: number, tolerance: number): void {
    this.least = Math.max(this.least, (distance - tolerance) / ticks);
    this.most = Math.min(this.most, (distance + tolerance) / ticks);
  }
}

/** Each line is made as long as it can be. A unit's first and last frames are always points of its path. */
export function writePaths(
  frames: readonly Register[],
  ticks: readonly number[],
  { step, tolerance }: Precision,
): ArrayLike<number>[] {
  const rounded = (steps: number): number => Math.min(Math.round(steps / step), Math.floor(0xffff / step));
  const writer = new TrackWriter([frames[0].x.map(rounded), frames[0].z.map(rounded)]);
  const [alongX, alongZ] = [new SpeedRange(), new SpeedRange()];
  let [slot, from, fromX, fromZ] = [0, 0, 0, 0];
  const beginLine = (frame: number): void => {
    from = frame;
    fromX = rounded(frames[frame].x[slot]);
    fromZ = rounded(frames[frame].z[slot]);
    alongX.reset();
    alongZ.reset();
  };
  const addPoint = (frame: number): void => {
    if (frame === from) return;
    beginLine(frame);
    writer.add(slot, frame, fromX, fromZ);
  };

  for (const last = frames.length - 1; slot < frames[0].alive.length; slot++) {
    beginLine(0);
    for (let frame = 1; frame <= last; frame++) {
      const before = frames[frame - 1];
      const { alive, generation, x, z } = frames[frame];
      if (!alive[slot] || !before.alive[slot] || generation[slot] !== before.generation[slot]) {
        if (before.alive[slot]) addPoint(frame - 1);
        if (alive[slot]) addPoint(frame);
        continue;
      }
      const ticksOn = ticks[frame] - ticks[from];
      if (
        !alongX.allows(rounded(x[slot]) - fromX, ticksOn) ||
        !alongZ.allows(rounded(z[slot]) - fromZ, ticksOn)
      )
        addPoint(frame - 1);
      alongX.narrow(x[slot] / step - fromX, ticks[frame] - ticks[from], tolerance / step);
      alongZ.narrow(z[slot] / step - fromZ, ticks[frame] - ticks[from], tolerance / step);
    }
    const { alive, x, z } = frames[last];
    if (alive[slot] && (rounded(x[slot]) !== fromX || rounded(z[slot]) !== fromZ)) addPoint(last);
  }
  return writer.parts;
}

/** Reads tracks of `width` values each. `match` checks each value, and gives the one to keep. */
export function readTracks(
  reader: WordReader,
  { rows, frameCount, width }: Record<'rows' | 'frameCount' | 'width', number>,
  match: (value: number) => number,
): Tracks {
  const first = Array.from({ length: width }, () => reader.take(rows));
  const counts = reader.take(rows);
  const total = counts.reduce((sum, count) => sum + count, 0);
  const frames = reader.take(total);
  const values = first.map(() => reader.take(total));
  // Each is turned from differences into sums where it lies.
  for (let row = 0, start = 0; row < rows; start = counts[row++] += start) {
    const end = start + counts[row];
    for (let at = start, frame = 0; at < end; at++) {
      if (frames[at] === 0 || (frame += frames[at]) >= frameCount) throw new RecordError('damaged');
      frames[at] = frame;
    }
    for (let index = 0; index < width; index++) {
      const changes = values[index];
      let value = first[index][row];
      first[index][row] = match(value);
      for (let at = start; at < end; at++) changes[at] = match((value += unzigzag(changes[at])));
    }
  }
  return { first, ends: counts, frames, values };
}

/** The index of a row's first change after `frame`, or of its end. */
function changeAfter({ ends, frames }: Tracks, row: number, start: number, frame: number): number {
  let at = start;
  while (at < ends[row] && frames[at] <= frame) at++;
  return at;
}

export function valueAt(tracks: Tracks, row: number, frame: number): number {
  const start = row === 0 ? 0 : tracks.ends[row - 1];
  const next = changeAfter(tracks, row, start, frame);
  return next > start ? tracks.values[0][next - 1] : tracks.first[0][row];
}

/** A path's X or Z, by `axis`, between its points. */
export function positionAt(
  path: Tracks,
  axis: number,
  row: number,
  frame: number,
  ticks: readonly number[],
): number {
  const start = row === 0 ? 0 : path.ends[row - 1];
  const next = changeAfter(path, row, start, frame);
  const from = next > start ? path.values[axis][next - 1] : path.first[axis][row];
  if (next === path.ends[row]) return from;
  const fromTick = ticks[next > start ? path.frames[next - 1] : 0];
  const share = (ticks[frame] - fromTick) / (ticks[path.frames[next]] - fromTick);
  return Math.round(from + (path.values[axis][next] - from) * share);
}
