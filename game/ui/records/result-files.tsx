import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { modeOf } from '../../../shared/modes/registry.ts';
import { playTick } from '../../../shared/state/snapshot.ts';
import type { ResultProps } from '../../modes/mode-ui.ts';
import { uiOf } from '../../modes/registry.ts';
import { download } from '../../records/download.ts';
import type { Match } from '../../session/match.ts';
import { useAppState } from '../app-state.ts';
import { clock, nameOf } from '../text.ts';
import { FileButton, ReplayButton } from './record-buttons.tsx';
import { drawResultPicture, type Caption } from './result-picture.ts';

function captionOf(props: ResultProps): Caption {
  const { room, snapshot } = props;
  const { result } = uiOf(room.settings);
  const names = new Intl.ListFormat('en-GB').format(room.members.map(({ seat }) => nameOf(room, seat)));
  return {
    title: result?.headline(props)[0] ?? '',
    lines: [
      `${result?.score(props)} · ${clock(playTick(snapshot))}`,
      `${modeOf(room.settings).title} · ${names}`,
    ],
  };
}

/** What a result offers to keep: the replay, and a picture. */
export function ResultFiles({ match, ...result }: ResultProps & { match: Match }): JSX.Element {
  const { matchScreen } = useAppState();
  const [text, say] = useState('');
  async function makePicture(): Promise<string> {
    const picture = await matchScreen
      .peek()
      ?.withScene((scene) => drawResultPicture(scene, captionOf(result)));
    if (picture) download('picture', match.room.settings.mode, [picture]);
    return picture ? '' : 'This browser could not make the picture.';
  }
  return (
    <div class="row files">
      <ReplayButton match={match} say={say} />
      <FileButton icon="picture" label="Picture to share" waiting="" make={makePicture} say={say} />
      <p class="small" aria-live="polite">
        {text}
      </p>
    </div>
  );
}
