import { build } from './set-up.js';

await build();
await import(new URL('../dist/server/glenhold.js', import.meta.url).href);
