// Loaded into the built server ahead of its own code. It reports the process's CPU time and memory, and starts every
// match from the benchmark's checkpoint, since bands take minutes to grow to their full size.
import { syncBuiltinESMExports } from 'node:module';
import threads from 'node:worker_threads';

const checkpoint = new Uint8Array(Buffer.from(process.env.BENCH_CHECKPOINT ?? '', 'base64'));

threads.Worker = class extends threads.Worker {
  /**
   * @override
   * @param {object} job
   * @param {threads.MessagePort[]} ports
   * @returns {void}
   */
  postMessage(job, ports) {
    super.postMessage({ ...job, checkpoint }, ports);
  }
};
syncBuiltinESMExports();

process.on('message', () => {
  const { user, system } = process.cpuUsage();
  process.send?.({ cpuMs: (user + system) / 1000, residentBytes: process.memoryUsage.rss() });
});
process.on('disconnect', () => process.exit());
