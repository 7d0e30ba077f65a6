import { NOTE } from './scale.ts';
import { HIGHLAND_MUSIC, type Note, type Tune } from './tunes.ts';

/** One bar of music. Times are in seconds from its start. */
export interface Bar {
  seconds: number;
  droning: boolean;
  /** Each pitch sounds until the next, since a chanter cannot pause. An empty list is silence. */
  pitches: { at: number; hertz: number }[];
  strokes: { at: number; drum: 'bass' | 'snare'; strength: number }[];
}

type Bars = Generator<Bar, void>;

const GRACE_SECONDS = 0.034;
/** The orders in which a tune's two parts may be played. */
const AIR_FORMS = [
  [0, 1],
  [0, 0, 1],
  [0, 1, 0],
];
const MARCH_FORMS = [
  [0, 0, 1, 1],
  [0, 1, 0, 1],
  [0, 0, 1, 0],
];
/** Snare patterns, by pulses to a beat. Each digit is one pulse's strength, from 0 to 9. */
const SNARE_BEATS: Record<number, string[]> = {
  4: ['9 0 5 0', '9 0 0 5', '9 0 5 3', '8 3 5 3'],
  6: ['9 0 0 0 5 0', '9 0 0 3 5 0', '9 0 4 0 5 0', '8 0 3 3 5 3'],
};

/** Generates endless, varied music a bar at a time: slow airs with long rests, or marches during a fight. */
export class Sequencer {
  fighting = false;
  private readonly bars: Bars;
  private lastHertz = 0;

  constructor(
    private readonly random: () => number,
    restSeconds: number,
    private readonly repertoire = HIGHLAND_MUSIC,
  ) {
    this.bars = this.generate(restSeconds);
  }

  next(): Bar {
    return this.bars.next().value as Bar;
  }

  private *generate(restSeconds: number): Bars {
    const { airs, marches } = this.repertoire;
    let [air, march] = [airs, marches].map(({ length }) => Math.floor(this.random() * length));
    yield* this.rest(restSeconds, false);
    for (;;) {
      if (this.fighting) yield* this.march(marches[march++ % marches.length]);
      else yield* this.air(airs[air++ % airs.length]);
    }
  }

  /** Ends early if a fight starts. */
  private *rest(seconds: number, droning: boolean): Bars {
    for (let left = seconds; left > 0 && !this.fighting; left--)
      yield { seconds: 1, droning, pitches: [], strokes: [] };
  }

  private *air(tune: Tune): Bars {
    yield* this.rest(3, true);
    for (const [turn, part] of this.pick(AIR_FORMS).entries()) {
      // Sometimes a part is played an octave lower.
      const octave = turn > 0 && this.random() < 0.45 ? 0.5 : 1;
      for (const [index, notes] of tune.parts[part].entries()) {
        if (this.fighting) return;
        // An air slows down at the end of each phrase.
        const pulseSeconds = tune.pulseSeconds * (index % 4 === 3 ? 1.2 : 1);
        const pitches = this.ornament(notes, { ...tune, pulseSeconds }, octave);
        yield { seconds: tune.barPulses * pulseSeconds, droning: true, pitches, strokes: [] };
      }
    }
    yield* this.rest(3, true);
    yield* this.rest(20 + 30 * this.random(), false);
  }

  private *march(tune: Tune): Bars {
    const bar = (index: number, droning: boolean, pitches: Bar['pitches'] = []): Bar => ({
      seconds: tune.barPulses * tune.pulseSeconds,
      droning,
      pitches,
      strokes: this.drumPattern(tune, index % 4 === 3),
    });
    for (const index of [2, 3]) yield bar(index, true);
    for (const [turn, part] of this.pick(MARCH_FORMS).entries()) {
      const octave = (turn === 1 || turn === 2) && this.random() < 0.35 ? 0.5 : 1;
      for (const [index, notes] of tune.parts[part].entries())
        yield bar(index, true, this.ornament(notes, tune, octave));
      if (!this.fighting) break;
    }
    // A drum solo between marches.
    const solo = this.pick([12, 16, 24]);
    for (let index = 0; index < solo && this.fighting; index++) yield bar(index, false);
    yield* this.rest(8, false);
  }

  private ornament(notes: Note[], { beatPulses, pulseSeconds }: Tune, octave: number): Bar['pitches'] {
    let pulse = 0;
    return notes.flatMap(({ hertz, pulses }) => {
      const at = pulse * pulseSeconds;
      const graces = this.gracesFor(hertz, pulse % beatPulses === 0, pulses * pulseSeconds);
      this.lastHertz = hertz;
      pulse += pulses;
      return [...graces, hertz].map((each, index) => ({
        at: at + index * GRACE_SECONDS,
        hertz: each * octave,
      }));
    });
  }

  /** Bagpipes cannot accent or pause, so grace notes stress a note and separate two of the same pitch. */
  private gracesFor(hertz: number, isOnBeat: boolean, seconds: number): number[] {
    const { G, d, e, g, a } = NOTE;
    if (hertz !== this.lastHertz && (!isOnBeat || this.random() < 0.25)) return [];
    if (hertz === a) return this.lastHertz === g ? [] : [g];
    const cut = hertz === g || this.lastHertz === g ? a : g;
    if (cut === this.lastHertz) return [];
    if (seconds < 0.45 || hertz >= g || this.random() < 0.55) return [cut];
    // Two piping ornaments: a throw on D, and a doubling on any other note.
    return hertz === d ? [G, d, NOTE.c] : [cut, hertz, hertz < d ? d : hertz < e ? e : g];
  }

  private drumPattern({ barPulses, beatPulses, pulseSeconds }: Tune, endsPhrase: boolean): Bar['strokes'] {
    const strokes: Bar['strokes'] = [];
    for (let first = 0; first < barPulses; first += beatPulses) {
      const rolls = endsPhrase && first > 0;
      const taps = rolls
        ? Array.from({ length: 12 }, (_, index) => 2.5 + index / 3)
        : this.pick(SNARE_BEATS[beatPulses]).split(' ').map(Number);
      strokes.push({ at: first * pulseSeconds, drum: 'bass', strength: first === 0 ? 1 : 0.7 });
      for (const [index, tap] of taps.entries()) {
        const at = (first + (index * beatPulses) / taps.length) * pulseSeconds;
        if (tap > 0) strokes.push({ at, drum: 'snare', strength: (tap / 9) * (0.8 + 0.2 * this.random()) });
      }
    }
    return strokes;
  }

  private pick<Choice>(choices: Choice[]): Choice {
    return choices[Math.floor(this.random() * choices.length)];
  }
}
