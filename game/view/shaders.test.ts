import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

/** Calls whose edges are not plain numbers, each checked by reading. */
const VARIABLE_EDGES = ['min(form.y, 0.999), 1.0', 'rim - 0.05, rim', 'inner - 0.05, inner'];

test("each smoothstep's first edge is below its second, since GLSL defines nothing else", () => {
  const calls = readdirSync('game', { recursive: true })
    .filter((file) => /(?<!\.test)\.ts$/.test(file))
    .flatMap((file) => [...readFileSync(`game/${file}`, 'utf8').matchAll(/(?<!\.)smoothstep\((?=(.*))/g)])
    .map(([, rest]) => rest);
  const isRising = (rest) => {
    const [first, second] = rest.split(',').map(Number);
    return first < second || VARIABLE_EDGES.some((edges) => rest.startsWith(edges));
  };
  expect(calls.length).toBeGreaterThan(20);
  expect(calls.filter((rest) => !isRising(rest))).toEqual([]);
});
