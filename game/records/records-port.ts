import type { Sample } from '../../shared/records/replay/sampler.ts';
import type { Origin } from '../../shared/records/save.ts';
import type { MatchSettings } from '../../shared/rules/settings.ts';
import type { Terrain } from '../../shared/terrain/mesh.ts';
import { WorkerCalls } from '../worker-calls.ts';
import type { Captured, FromRecords, ReplayBlock, SaveFile, ToRecords } from './worker-messages.ts';

/** The page's side of the Worker that writes a match's files. Each promise gives null if that has failed. */
export class RecordsPort {
  readonly replayHead: Promise<Uint8Array | null>;
  onBlock: ((block: ReplayBlock) => void) | null = null;
  private readonly worker = new Worker(new URL('./records.worker.ts', import.meta.url), { type: 'module' });
  private readonly calls = new WorkerCalls();

  constructor(settings: MatchSettings, terrain: Terrain, onFailure: () => void) {
    this.worker.onerror = (): void => {
      this.close();
      onFailure();
    };
    this.worker.onmessage = ({ data }: MessageEvent<FromRecords>): void =>
      data.type === 'block' ? this.onBlock?.(data.block) : this.calls.answer(data.answer);
    this.replayHead = this.call({ type: 'begin', settings, terrain });
  }

  add(sample: Sample): void {
    this.worker.postMessage({ type: 'sample', sample } satisfies ToRecords);
  }

  flush(): Promise<unknown> {
    return this.call({ type: 'flush' });
  }

  save(captured: Captured, origin: Origin): Promise<SaveFile | null> {
    return this.call({ type: 'save', captured, origin });
  }

  close(): void {
    this.worker.terminate();
    this.calls.fail();
  }

  private call<Answer>(message: ToRecords): Promise<Answer | null> {
    this.worker.postMessage(message);
    return this.calls.next();
  }
}
