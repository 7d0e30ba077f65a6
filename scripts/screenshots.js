import { runBundled } from './support/bundled.js';
import { build, install } from './support/set-up.js';

install();
await build();
await runBundled('scripts/take-screenshots.ts');
