import { install, run } from './support/set-up.js';

install();
run('tsx', ['scripts/dev-server.ts', ...process.argv.slice(2)]);
