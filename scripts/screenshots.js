import { runBundled } from './support/bundled.js';
import { build } from './support/set-up.js';

await build();
await runBundled('scripts/take-screenshots.ts');
