import { NOTE } from './scale.ts';

export interface Note {
  hertz: number;
  pulses: number;
}

export interface Tune {
  title: string;
  barPulses: number;
  beatPulses: number;
  pulseSeconds: number;
  /** Two parts, each a list of bars. */
  parts: Note[][][];
}

/** What is played in one land. */
export interface Repertoire {
  airs: Tune[];
  marches: Tune[];
  /** The amplitude of each harmonic of the pipe that plays the melody. */
  harmonics: number[];
}

/** Parses a tune. A note is its letter, followed by its length in pulses if that is more than one. */
export const readIn = (scale: typeof NOTE, ...parts: string[]): Note[][][] =>
  parts.map((part) =>
    part.split(' | ').map((bar) =>
      bar.split(' ').map((word) => ({
        hertz: scale[word[0] as keyof typeof NOTE],
        pulses: Number(word.slice(1) || 1),
      })),
    ),
  );

const read = (...parts: string[]): Note[][][] => readIn(NOTE, ...parts);

const AIRS: Tune[] = [
  {
    title: 'Mist on the Loch',
    barPulses: 6,
    beatPulses: 2,
    pulseSeconds: 0.42,
    parts: read(
      'A2 c e3 | f3 e c2 | e3 c B A | B6 | A2 c e3 | f2 a3 f | e c3 B2 | A6',
      'e2 a3 g | f3 e f2 | d3 f e c | e6 | f2 a f3 | e3 c A2 | B d3 G2 | A6',
    ),
  },
  {
    title: 'The Empty Shieling',
    barPulses: 8,
    beatPulses: 2,
    pulseSeconds: 0.38,
    parts: read(
      'e3 d B2 A2 | G3 A B4 | d3 e g2 e d | e8 | g3 e d2 B2 | d B3 G2 B2 | A3 B d B G2 | A8',
      'a4 g2 e2 | g3 a e4 | d3 e g e d2 | B8 | A2 B d e4 | g e3 d2 B2 | e3 d B2 G2 | A8',
    ),
  },
  {
    title: 'Oats at Evening',
    barPulses: 6,
    beatPulses: 3,
    pulseSeconds: 0.4,
    parts: read(
      'd3 f2 e | d2 B A3 | B2 d f e d | e6 | f3 a2 f | e2 d B3 | d2 A B2 G | A6',
      'f2 g a3 | g2 f e3 | f2 d B2 d | e4 f g | a3 f2 d | g2 e c3 | d2 B e2 B | A6',
    ),
  },
];

const MARCHES: Tune[] = [
  {
    title: 'The Porridge Brigade',
    barPulses: 8,
    beatPulses: 4,
    pulseSeconds: 0.16,
    parts: read(
      'A2 A B c2 e2 | f3 e c2 A2 | d3 c B2 G2 | B3 c d2 B2 | A2 A B c2 e2 | a3 f e2 c2 | d B3 G2 B2 | A4 A4',
      'a3 g a2 e2 | f3 g a2 e2 | g3 f g2 d2 | B3 d g2 f g | a3 g a2 e2 | f e3 c2 e2 | d B3 G2 B2 | A4 A4',
    ),
  },
  {
    title: 'Neeps over the Dyke',
    barPulses: 12,
    beatPulses: 6,
    pulseSeconds: 0.11,
    parts: read(
      'e4 A2 c3 B A2 | e4 f2 e6 | d4 G2 B3 A G2 | d4 e2 d6 | e4 A2 c3 d e2 | f3 g a2 e4 c2 | B3 c d2 G4 B2 | A6 A6',
      'a6 e3 f g2 | a4 e2 c3 d e2 | g6 d3 e f2 | g4 d2 B3 c d2 | c3 d e2 d3 e f2 | e3 f g2 a4 e2 | d3 c B2 G4 B2 | A6 A6',
    ),
  },
  {
    title: 'The Trows Go Home',
    barPulses: 8,
    beatPulses: 4,
    pulseSeconds: 0.15,
    parts: read(
      'e3 A A2 B d | e2 g2 e3 d | B3 G G2 A B | d3 e d B3 | e3 A A2 B d | e2 g2 a3 g | e d3 B2 G2 | A4 A4',
      'a2 e2 a3 g | e3 d e2 g2 | g2 d2 g3 e | d B3 d2 g2 | a2 e2 g3 e | d3 e g2 d2 | e d3 B2 G2 | A4 A4',
    ),
  },
];

/** The chanter is hollow and nasal. */
export const HIGHLAND_MUSIC: Repertoire = {
  airs: AIRS,
  marches: MARCHES,
  harmonics: [1, 0.42, 0.62, 0.22, 0.3, 0.12, 0.1, 0.05, 0.03],
};
