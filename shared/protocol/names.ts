export const MAX_NAME_LENGTH = 24;
/** Room for any real letter or emoji, but not for a tower of accents. */
const MAX_CODE_POINTS_PER_CHARACTER = 10;

/** Control characters, and those that would turn the text around a name back to front. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/gu;

export const printable = (text: string): string => text.replace(UNPRINTABLE, ' ').replace(/\s+/g, ' ').trim();

/** A name in any script, cut to 24 characters as a reader counts them. It may come out empty. */
export function cleanName(name: string): string {
  return [...new Intl.Segmenter().segment(printable(name))]
    .slice(0, MAX_NAME_LENGTH)
    .map(({ segment }) => Array.from(segment).slice(0, MAX_CODE_POINTS_PER_CHARACTER).join(''))
    .join('')
    .trim();
}
