const SENTENCES = {
  empty: 'This file is empty.',
  foreign: 'This file is not a Glenhold save or replay.',
  newer: 'This file was made by a newer Glenhold than this server has.',
  cutShort: 'This file was cut short, and too little of it is left to open.',
  damaged: 'This file is damaged.',
  tooLarge: 'This file is too large to open.',
};

/** Why a save or a replay is refused. Their readers throw nothing else, and the message is for the player. */
export class RecordError extends Error {
  constructor(
    readonly reason: keyof typeof SENTENCES,
    detail = '',
  ) {
    super(`${SENTENCES[reason]} ${detail}`.trim());
  }
}

/** A name from a file, for use in a sentence. */
export const quoted = (name: unknown): string =>
  `“${String(name)
    .replace(/[^\w-]/g, '?')
    .slice(0, 40)}”`;
