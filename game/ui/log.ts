import { signal } from '@preact/signals';

const SHOWN_MS = { warning: 4000, alert: 7000, chat: 15_000 };
const LINES_KEPT = 8;

interface Line {
  id: number;
  kind: keyof typeof SHOWN_MS;
  text: string;
  until: number;
}

/** The lines that pass by in a match: chat, alerts, and why an order was refused. */
export class Log {
  readonly lines = signal<Line[]>([]);
  private count = 0;

  add(kind: Line['kind'], text: string): void {
    const others = this.lines.value.filter((line) => kind === 'chat' || line.text !== text);
    const line = { id: this.count++, kind, text, until: performance.now() + SHOWN_MS[kind] };
    this.lines.value = [...others, line].slice(-LINES_KEPT);
  }
}
