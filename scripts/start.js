import { build } from './support/set-up.js';

await build();
await import(new URL('../dist/server/glenhold.js', import.meta.url).href);
