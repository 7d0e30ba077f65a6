// A reader of saves and replays, written from docs/formats.md. It imports none of the source.
import { inflateSync } from 'node:zlib';
import { expect } from 'vitest';

const checksum = (bytes) => bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 16777619), 2166136261) >>> 0;

export function readBlocks(file, magic) {
  expect([file.toString('latin1', 0, 8), file.readUInt32LE(8)]).toEqual([magic, 1]);
  expect(file.readUInt32LE(12)).toBe(checksum(file.subarray(0, 12)));
  const blocks = [];
  for (let at = 16; at < file.length;) {
    const [infoPacked, , dataPacked, dataBytes, body, header] = [0, 1, 2, 3, 4, 5].map((index) =>
      file.readUInt32LE(at + 4 * index),
    );
    const [infoAt, dataAt, end] = [at + 24, at + 24 + infoPacked, at + 24 + infoPacked + dataPacked];
    expect([body, header]).toEqual([
      checksum(file.subarray(infoAt, end)),
      checksum(file.subarray(at, at + 20)),
    ]);
    const [planes, count] = [inflateSync(file.subarray(dataAt, end)), dataBytes / 4];
    const words = Array.from({ length: count }, (_, index) =>
      [0, 1, 2, 3].reduce((word, plane) => word + planes[plane * count + index] * 256 ** plane, 0),
    );
    let taken = 0;
    blocks.push({
      info: JSON.parse(inflateSync(file.subarray(infoAt, dataAt))),
      take: (length) => words.slice(taken, (taken += length)),
    });
    at = end;
  }
  return blocks;
}

const valueOf = ({ isFloat, names }, word) =>
  isFloat ? new Float32Array(Uint32Array.of(word).buffer)[0] : (names?.[word] ?? word);

/** By column: each row's value, with an enumeration's as its name. */
export const readPlainTable = ({ rows, columns }, take) =>
  Object.fromEntries(columns.map((column) => [column.name, take(rows).map((word) => valueOf(column, word))]));

/** For each row, its points as `[frame, ...values]`. */
function readTracks(rows, width, take) {
  const first = Array.from({ length: width }, () => take(rows));
  const counts = take(rows);
  const total = counts.reduce((sum, count) => sum + count, 0);
  const [gaps, ...differences] = Array.from({ length: 1 + width }, () => take(total));
  let at = 0;
  return counts.map((count, row) => {
    const points = [[0, ...first.map((values) => values[row])]];
    for (const end = at + count; at < end; at++) {
      const [frame, ...values] = points.at(-1);
      const changes = differences.map((words) => (words[at] % 2 ? -(words[at] + 1) / 2 : words[at] / 2));
      points.push([frame + gaps[at], ...values.map((value, index) => value + changes[index])]);
    }
    return points;
  });
}

/** One frame of a replay's block, as tables, and the block's launches. */
export function readFrame({ info, take }, frame) {
  const tables = {};
  for (const { name, rows, columns } of info.tables) {
    tables[name] = {};
    for (const column of columns)
      tables[name][column.name] = readTracks(rows, 1, take).map((points) =>
        valueOf(column, points.findLast(([at]) => at <= frame)[1]),
      );
  }
  const paths = readTracks(tables.units.alive.length, 2, take);
  for (const [axis, index] of [
    ['x', 1],
    ['z', 2],
  ]) {
    tables.units[axis] = paths.map((points) => {
      const [from, to] = [points.findLast(([at]) => at <= frame), points.find(([at]) => at > frame)];
      const share = to
        ? (info.ticks[frame] - info.ticks[from[0]]) / (info.ticks[to[0]] - info.ticks[from[0]])
        : 0;
      return Math.round(
        info.pathStep * from[index] + info.pathStep * ((to ?? from)[index] - from[index]) * share,
      );
    });
  }
  return { tables, launches: readPlainTable(info.launches, take) };
}
