import type { JSX } from 'preact';
import { playTick, type Snapshot } from '../../shared/protocol/snapshot.ts';
import { Outcome } from '../../shared/rules/modes.ts';
import type { Visit } from '../room/visit.ts';
import { clock } from './words.ts';

const ENDINGS: Record<number, [title: string, detail: string]> = {
  [Outcome.held]: ['The glen is held', 'The last wave is beaten, and the haggis is safe.'],
  [Outcome.factoryFell]: ['The factory has fallen', 'There will be no haggis tonight.'],
  [Outcome.clansFell]: ['The clans have fallen', 'No Scotsman is left to hold the glen.'],
};

export function Result({ visit, snapshot }: { visit: Visit; snapshot: Snapshot }): JSX.Element {
  const { outcome, wave, kills } = snapshot.match;
  const [title, detail] = ENDINGS[outcome] ?? ['The match is over', ''];
  return (
    <div class="veil">
      <section class="card" aria-label="Result">
        <h1>{title}</h1>
        <p>{detail}</p>
        <p>
          Wave {wave}, {kills} of the horde felled, in {clock(playTick(snapshot))}.
        </p>
        <button class="main" onClick={() => visit.leave()}>
          Back to the title
        </button>
      </section>
    </div>
  );
}
