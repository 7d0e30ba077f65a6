import { splitGraphemes } from 'unicode-segmenter/grapheme';

export const MAX_NAME_LENGTH = 24;
/** Enough for any real letter or emoji, but not for a long stack of combining marks. */
const MAX_CODE_POINTS_PER_CHARACTER = 10;

/** Control characters, and bidirectional controls, which could reverse the text around a name. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/gu;

export const printable = (text: string): string => text.replace(UNPRINTABLE, ' ').replace(/\s+/g, ' ').trim();

/** Anything but spaces, marks with nothing to sit on, and characters that fonts draw as nothing. */
const VISIBLE = /[^\p{Z}\p{M}\p{Cf}\p{Default_Ignorable_Code_Point}\u2800\u{1d159}]/u;

/** A name in any script, truncated to 24 graphemes. It is empty if nothing in it can be seen. */
export function cleanName(name: string): string {
  const cut = [...splitGraphemes(printable(name))]
    .slice(0, MAX_NAME_LENGTH)
    .map((grapheme) => Array.from(grapheme).slice(0, MAX_CODE_POINTS_PER_CHARACTER).join(''))
    .join('')
    .trim();
  return VISIBLE.test(cut) ? cut : '';
}
