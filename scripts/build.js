import { build } from './support/set-up.js';

await build();
