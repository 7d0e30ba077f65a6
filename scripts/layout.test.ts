import { readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';

test.each(['shared', 'game', 'signaling', 'bench', 'scripts'])(
  'no folder of %s has more than 16 source files',
  (top) => {
    const sources = readdirSync(top, { recursive: true }).filter((file) =>
      /(?<!\.test|\.testing)\.(tsx?|js|css)$/.test(file),
    );
    const counts = new Map();
    for (const folder of sources.map(dirname)) counts.set(folder, (counts.get(folder) ?? 0) + 1);
    expect(sources.length).toBeGreaterThan(0);
    expect([...counts].filter(([, count]) => count > 16)).toEqual([]);
  },
);
