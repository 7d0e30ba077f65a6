import type { Repertoire } from '../audio/music/tunes.ts';
import type { LandLook } from '../view/land-look.ts';

/** All that a page loads for a land. Its rules are in shared/rules/lands/. */
export interface Land {
  look: LandLook;
  music: Repertoire;
}
