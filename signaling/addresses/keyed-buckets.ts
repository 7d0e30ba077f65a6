import type { Clock } from '../../shared/netcode/clock.ts';
import { TokenBucket } from '../../shared/netcode/transport/token-bucket.ts';

/** A TokenBucket for each key, in bounded memory: past `maxKeys`, the older half of the keys is forgotten. */
export class KeyedBuckets {
  private recent = new Map<string, TokenBucket>();
  private older = new Map<string, TokenBucket>();

  constructor(
    private readonly rate: readonly [perSecond: number, burst: number],
    private readonly maxKeys: number,
    private readonly now: Clock,
  ) {}

  get size(): number {
    return this.recent.size + this.older.size;
  }

  of(key: string): TokenBucket {
    const recent = this.recent.get(key);
    if (recent) return recent;
    const bucket = this.older.get(key) ?? new TokenBucket(...this.rate, this.now);
    if (this.recent.size >= this.maxKeys / 2)
      [this.older, this.recent] = [this.recent, new Map<string, TokenBucket>()];
    this.recent.set(key, bucket);
    return bucket;
  }
}
