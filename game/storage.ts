import * as v from 'valibot';

/** One record in the browser's storage. If storage is blocked, full or corrupt, the record is treated as absent. */
export class Stored<Value> {
  constructor(
    private readonly area: 'localStorage' | 'sessionStorage',
    private readonly key: string,
    private readonly schema: v.GenericSchema<unknown, Value>,
  ) {}

  read(): Value | null {
    try {
      return v.parse(this.schema, JSON.parse(globalThis[this.area].getItem(this.key) ?? ''));
    } catch {
      return null;
    }
  }

  /** Whether it was stored. */
  write(value: Value | null): boolean {
    try {
      if (value === null) globalThis[this.area].removeItem(this.key);
      else globalThis[this.area].setItem(this.key, JSON.stringify(value));
      return true;
    } catch {
      // The game works without storage; the value is just not saved.
      return false;
    }
  }
}
