import { join } from 'node:path';
import { createServer } from 'vite';
import { runCli } from '../signaling/cli.ts';
import { packageVersion, ROOT, wireVersion } from './fingerprints.js';

await runCli({
  version: packageVersion(),
  wireVersion: wireVersion(),
  async pages(http) {
    const server = { middlewareMode: true, hmr: { server: http } };
    return (await createServer({ configFile: join(ROOT, 'vite.config.ts'), server })).middlewares;
  },
});
