import { runBundled } from './support/bundled.js';
import { install } from './support/set-up.js';

install();
await runBundled('scripts/try-package.ts');
