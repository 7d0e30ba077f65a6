/** A constant, or several values that are interpolated at equal intervals. */
export type Curve = number | readonly number[];

interface Envelope {
  /** The start time, in seconds. */
  at: number;
  /** The peak level, relative to the sound's other layers. */
  level: number;
  attackSeconds: number;
  /** The share of its duration that it stays at full level before it decays. */
  hold: number;
  /** Vibrato and tremolo: their rate, and their depths as shares of the pitch and of the level. */
  modulation: readonly [hertz: number, pitch: number, strength: number];
}

/** One layer of a sound: a source, its band-pass filters and an envelope. */
export interface Layer extends Envelope {
  source: 'sine' | 'saw' | 'noise' | 'grains';
  /** The pitch or, for grains, how many there are a second. */
  hertz: Curve;
  bands: readonly { hertz: Curve; q: number }[];
  seconds: number;
}

type Changes = Partial<Envelope>;
const PERCUSSIVE: Envelope = { at: 0, level: 1, attackSeconds: 0.002, hold: 0, modulation: [0, 0, 0] };

/** A decaying sine tone. A falling pitch makes a thump, and a rising one a bubble. */
export const sine = (hertz: Curve, seconds: number, changes?: Changes): Layer => ({
  ...PERCUSSIVE,
  source: 'sine',
  hertz,
  bands: [],
  seconds,
  ...changes,
});

/** Band-passed noise: a slap, a splash or a hiss. */
export const noise = (hertz: Curve, q: number, seconds: number, changes?: Changes): Layer => ({
  ...sine(0, seconds, changes),
  source: 'noise',
  bands: [{ hertz, q }],
});

/** Something swung through the air. */
export const swish = (hertz: Curve, seconds: number, changes?: Changes): Layer =>
  noise(hertz, 1.8, seconds, { attackSeconds: seconds * 0.35, hold: 0.3, ...changes });

/** Random clicks through a band-pass: rubble, straw or drips. */
export const grains = (perSecond: Curve, hertz: Curve, seconds: number, changes?: Changes): Layer => ({
  ...sine(perSecond, seconds, changes),
  source: 'grains',
  bands: [{ hertz, q: 7 }],
});

/** A sawtooth through a band-pass at `tone`: a horn, a pipe or creaking timber. */
export const reed = (hertz: Curve, tone: Curve, seconds: number, changes?: Changes): Layer => ({
  ...sine(hertz, seconds, { attackSeconds: 0.02, hold: 0.7, ...changes }),
  source: 'saw',
  bands: [{ hertz: tone, q: 1.4 }],
});

/** The first two formants of each vowel, in hertz. */
const VOWELS = { a: [760, 1200], e: [520, 1850], i: [320, 2300], o: [480, 820], u: [330, 720] };

/** A voice that glides through `vowels`. `size` lowers the formants: 1 is a man, and more is a larger creature. */
export const vocal = (
  hertz: Curve,
  vowels: readonly (keyof typeof VOWELS)[],
  size: number,
  seconds: number,
  changes?: Changes,
): Layer => ({
  ...reed(hertz, 0, seconds, { hold: 0.5, ...changes }),
  bands: [0, 1].map((band) => ({ hertz: vowels.map((vowel) => VOWELS[vowel][band] / size), q: 5 })),
});

/** The partials of a struck object, as multiples of its pitch. */
const MATERIALS = { wood: [1, 2.32, 4.1], stone: [1, 1.62, 2.71], iron: [1, 2.76, 5.4], bell: [1, 2, 3.01] };

/** A struck object. Its higher partials decay sooner. */
export const knock = (
  material: keyof typeof MATERIALS,
  hertz: number,
  seconds: number,
  { at = 0, level = 1 }: Changes = {},
): Layer[] =>
  MATERIALS[material].map((multiple, index) =>
    sine(hertz * multiple, seconds / (1 + index), { at, level: level / (1 + index) }),
  );

export const chimes = (notes: number[], apart: number, seconds: number, at = 0): Layer[] =>
  notes.flatMap((hertz, index) => knock('bell', hertz, seconds, { at: at + index * apart }));

/** A run of bagpipe notes. Each overlaps the next, and the last is held. */
export const pipeRun = (notes: number[], apart: number, lastSeconds: number, at = 0): Layer[] =>
  notes.map((hertz, index) => {
    const start = { at: at + index * apart, attackSeconds: 0.01 };
    if (index === notes.length - 1) return reed(hertz, 1100, lastSeconds, start);
    return reed(hertz, 1100, apart + 0.03, { ...start, hold: apart / (apart + 0.03) });
  });

export interface Sound {
  layers: readonly Layer[];
  /** The volume at close range, up to 1. All sounds are first normalised to about the same loudness. */
  level: number;
  /** Multiplies its loudness when sounds compete for a voice. */
  priority: number;
  /** The minimum time between two starts of this sound. */
  gapSeconds: number;
  /** The share of its volume that is heard from anywhere on the map. */
  minNearness: number;
  /** It is in key with the music, so its pitch is never randomised. */
  tuned: boolean;
}

export const sound = (level: number, layers: (Layer | Layer[])[], changes?: Partial<Sound>): Sound => ({
  layers: layers.flat(),
  level,
  priority: 1,
  gapSeconds: 0.08,
  minNearness: 0,
  tuned: false,
  ...changes,
});
