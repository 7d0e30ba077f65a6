import type { MessagePort } from 'node:worker_threads';
import type { Failure, Report, ToMaster } from './thread-messages.ts';

/**
 * A master reports every tick, so one that is silent for this many sweeps has hung. Counting sweeps rather than time
 * means that a stall of the whole machine is not mistaken for a hang.
 */
const SILENT_SWEEPS = { starting: 30, running: 5 };

export interface MasterListener {
  report(report: Report): void;
  /** Called at most once, and never after `stop`. */
  failed(reason: string): void;
}

/** The main thread's handle to one master that runs in a worker thread. */
export class MasterHandle {
  isStopped = false;
  private onLastReport: (() => void) | null = null;
  private sweepsLeft = SILENT_SWEEPS.starting;

  constructor(
    private readonly port: MessagePort,
    private readonly listener: MasterListener,
    private readonly onStopped: () => void,
  ) {
    port.on('message', (message: Report | Failure) => {
      this.sweepsLeft = SILENT_SWEEPS.running;
      if ('failure' in message) this.fail(message.failure);
      else if (!this.isStopped) listener.report(message);
      if ('failure' in message || message.isLast) this.onLastReport?.();
    });
  }

  post(message: ToMaster): void {
    this.port.postMessage(message);
  }

  /** False if it has been silent for too long. */
  sweep(): boolean {
    return --this.sweepsLeft > 0;
  }

  /** Resolves once the master has reported its last save, or has failed. */
  suspend(): Promise<void> {
    if (this.isStopped) return Promise.resolve();
    this.post({ type: 'suspend' });
    return new Promise((resolve) => (this.onLastReport = resolve));
  }

  stop(): void {
    if (this.isStopped) return;
    this.isStopped = true;
    this.post({ type: 'stop' });
    this.port.close();
    this.onStopped();
  }

  fail(reason: string): void {
    if (this.isStopped) return;
    this.stop();
    this.listener.failed(reason);
  }
}
