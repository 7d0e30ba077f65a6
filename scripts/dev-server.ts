import { join } from 'node:path';
import { createServer } from 'vite';
import { runCli } from '../signaling/cli.ts';
import { bundle } from './support/bundled.js';
import { packageVersion, ROOT, wireVersion } from './support/fingerprints.js';
import { MASTER_THREAD } from './support/set-up.js';

await runCli({
  version: packageVersion(),
  wireVersion: wireVersion(),
  masterScript: await bundle(MASTER_THREAD),
  async pages(http) {
    const server = { middlewareMode: true, hmr: { server: http } };
    return (await createServer({ configFile: join(ROOT, 'vite.config.ts'), server })).middlewares;
  },
});
