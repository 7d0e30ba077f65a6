import { runBundled } from './bundled.js';
import { build } from './set-up.js';

await build();
await runBundled('scripts/take-screenshots.ts');
