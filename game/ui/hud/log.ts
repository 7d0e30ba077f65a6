import { signal } from '@preact/signals';
import type { Point } from '../../../shared/terrain/mesh.ts';
import { audio } from '../../audio/audio-system.ts';

const SHOWN_MS = { warning: 4000, alert: 9000, ping: 6000, news: 9000, chat: 15_000 };
const MAX_LINES = 8;

interface LogLine {
  id: number;
  kind: keyof typeof SHOWN_MS;
  text: string;
  place?: Point;
  until: number;
}

/** The match's message log: chat, pings, alerts, what other players have done, and command errors. */
export class Log {
  readonly lines = signal<LogLine[]>([]);
  private count = 0;

  add(kind: LogLine['kind'], text: string, place?: Point): void {
    const others = this.lines.value.filter((line) => kind === 'chat' || line.text !== text);
    const line = { id: this.count++, kind, text, place, until: performance.now() + SHOWN_MS[kind] };
    this.lines.value = [...others, line].slice(-MAX_LINES);
    audio.playCue(kind === 'warning' ? 'error' : kind === 'news' ? 'chat' : kind);
  }
}
