import { install, run } from './set-up.js';

await install();
run('tsx', ['scripts/dev-server.ts', ...process.argv.slice(2)]);
