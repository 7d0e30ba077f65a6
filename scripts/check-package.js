import { runBundled } from './bundled.js';
import { install } from './set-up.js';

install();
await runBundled('scripts/try-package.ts');
