/** One value, or several that are glided through in equal times. */
export type Curve = number | readonly number[];

interface Envelope {
  /** When it starts, in seconds. */
  at: number;
  /** Its peak, against the sound's other layers. */
  level: number;
  attackSeconds: number;
  /** The share of its time for which it stays at full strength before it dies away. */
  hold: number;
  /** How often in a second it shakes, and by what share of its pitch and of its strength. */
  modulation: readonly [hertz: number, pitch: number, strength: number];
}

/** One strand of a sound: a source, the resonances that colour it, and its shape in time. */
export interface Layer extends Envelope {
  source: 'sine' | 'saw' | 'noise' | 'grains';
  /** Its pitch or, of grains, how many fall in a second. */
  hertz: Curve;
  bands: readonly { hertz: Curve; q: number }[];
  seconds: number;
}

type Changes = Partial<Envelope>;
const PERCUSSIVE: Envelope = { at: 0, level: 1, attackSeconds: 0.002, hold: 0, modulation: [0, 0, 0] };

/** A pure tone that dies away. Falling, it is a thump; rising, a bubble. */
export const sine = (hertz: Curve, seconds: number, changes?: Changes): Layer => ({
  ...PERCUSSIVE,
  source: 'sine',
  hertz,
  bands: [],
  seconds,
  ...changes,
});

/** Noise about a pitch: a slap, a splash or a hiss. */
export const noise = (hertz: Curve, q: number, seconds: number, changes?: Changes): Layer => ({
  ...sine(0, seconds, changes),
  source: 'noise',
  bands: [{ hertz, q }],
});

/** Something swung through the air. */
export const swish = (hertz: Curve, seconds: number, changes?: Changes): Layer =>
  noise(hertz, 1.8, seconds, { attackSeconds: seconds * 0.35, hold: 0.3, ...changes });

/** A scatter of small knocks about a pitch: rubble, straw or drips. */
export const grains = (perSecond: Curve, hertz: Curve, seconds: number, changes?: Changes): Layer => ({
  ...sine(perSecond, seconds, changes),
  source: 'grains',
  bands: [{ hertz, q: 7 }],
});

/** A horn, a pipe or a creaking timber, which is as bright as `tone` is high. */
export const reed = (hertz: Curve, tone: Curve, seconds: number, changes?: Changes): Layer => ({
  ...sine(hertz, seconds, { attackSeconds: 0.02, hold: 0.7, ...changes }),
  source: 'saw',
  bands: [{ hertz: tone, q: 1.4 }],
});

/** The mouth's two lowest resonances. */
const VOWELS = { a: [760, 1200], e: [520, 1850], i: [320, 2300], o: [480, 820], u: [330, 720] };

/** A voice that passes through some vowels. A `throat` above 1 is larger than a man's. */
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

/** The overtones of a struck thing, as multiples of its pitch. */
const MATERIALS = { wood: [1, 2.32, 4.1], stone: [1, 1.62, 2.71], iron: [1, 2.76, 5.4], bell: [1, 2, 3.01] };

/** A blow on something, whose higher overtones die sooner. */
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

/** A run on the chanter. Each note lasts into the next, and the last is held. */
export const pipeRun = (notes: number[], apart: number, lastSeconds: number, at = 0): Layer[] =>
  notes.map((hertz, index) => {
    const start = { at: at + index * apart, attackSeconds: 0.01 };
    if (index === notes.length - 1) return reed(hertz, 1100, lastSeconds, start);
    return reed(hertz, 1100, apart + 0.03, { ...start, hold: apart / (apart + 0.03) });
  });

export interface Sound {
  layers: readonly Layer[];
  /** How loud it is from close by, up to 1. Every sound is first rendered about as loud as any other. */
  level: number;
  /** Multiplies its loudness in the contest for a voice. */
  priority: number;
  /** It is not begun again sooner than this. */
  gapSeconds: number;
  /** The share of its loudness that is heard from anywhere on the map. */
  minNearness: number;
  /** It is in key with the pipes, so its pitch is never varied. */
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
