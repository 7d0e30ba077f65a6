#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { runCli } from './cli.ts';
import { staticFiles } from './http/static-files.ts';

// Filled in by the build; see vite.config.ts.
declare const VERSION: string;
declare const WIRE_VERSION: string;

await runCli({
  version: VERSION,
  wireVersion: WIRE_VERSION,
  masterScript: new URL('master.thread.js', import.meta.url),
  pages: (_, { frameAncestors }) =>
    staticFiles(fileURLToPath(new URL('../game', import.meta.url)), frameAncestors),
});
