/** No two of these look or sound much alike, and without vowels they spell nothing. */
export const CODE_ALPHABET = 'CDFHJKMPRTVWX3479';
export const CODE_LENGTH = 6;

const CODE = new RegExp(`^[${CODE_ALPHABET}]{${CODE_LENGTH}}$`);

/** The room code in whatever was typed or pasted, a whole invite included. Null if there is none. */
export function readRoomCode(typed: string): string | null {
  const text = typed
    .normalize('NFKC')
    .replace(/%([0-7][0-9a-f])/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
    .toUpperCase();
  const invited = /JOIN=([^&#]*)/.exec(text)?.[1] ?? text;
  // The code is either the whole text without spaces and punctuation, or one of its words.
  const candidates = [invited.replace(/[^\p{L}\p{N}]/gu, ''), ...invited.split(/[^\p{L}\p{N}]+/u)];
  return candidates.find((candidate) => CODE.test(candidate)) ?? null;
}

/** Whether a pasted link is one to watch. */
export const isWatchLink = (typed: string): boolean => /(&|%26|&amp;)watch(=|%3D)1(?!\d)/i.test(typed);

/** If text has the shape of a code, those of its characters that no code has. */
export function strayCharacters(typed: string): string[] {
  const text = typed
    .normalize('NFKC')
    .toUpperCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
  return text.length === CODE_LENGTH
    ? [...new Set(text)].filter((each) => !CODE_ALPHABET.includes(each))
    : [];
}
