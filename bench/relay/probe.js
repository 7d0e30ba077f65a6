// Loaded into each server with --import. It answers the benchmark, and is otherwise idle.
import { setTimeout as sleep } from 'node:timers/promises';

/** @returns {Promise<NodeJS.MemoryUsage>} */
async function memory() {
  // Buffers are freed a little after the objects that held them.
  for (let left = 3; left > 0; left--) await sleep(50, globalThis.gc?.());
  return process.memoryUsage();
}

process.on('message', (question) => {
  if (question === 'cpu') process.send?.(process.cpuUsage());
  else void memory().then((usage) => process.send?.(usage));
});
process.on('disconnect', () => process.exit());
