import type { JSX } from 'preact';
import { MUTATOR_OPTIONS, mutatorsOf, scoreFor } from '../../../shared/rules/choices/mutators.ts';
import type { MatchSettings } from '../../../shared/rules/settings.ts';
import { linkToHost } from '../../address.ts';
import { CopyButton } from '../copy-button.tsx';
import { thousands } from '../text.ts';

export function ScoreAndSeed({ points, settings }: { points: number; settings: MatchSettings }): JSX.Element {
  const mutators = mutatorsOf(MUTATOR_OPTIONS, settings).map(
    ({ title, bonus }) => `${title} +${bonus * 100}%`,
  );
  return (
    <div class="row score">
      <p>
        <b>{thousands(scoreFor(points, settings))} points</b>
        {mutators.length > 0 && ` (${mutators.join(', ')})`} on seed {settings.seed}
      </p>
      <CopyButton label="Copy a link to this seed" text={() => linkToHost(settings)} />
    </div>
  );
}
