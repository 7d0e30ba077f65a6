import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { download } from '../../records/download.ts';
import type { Match } from '../../session/match.ts';
import { Icon, type IconName } from '../icon.tsx';
import { clock } from '../text.ts';

interface Props {
  icon: IconName;
  label: string;
  /** Shown while `make` runs. */
  waiting: string;
  /** Resolves with what to tell the player. */
  make: () => Promise<string>;
  say: (text: string) => void;
}

/** A button that makes a file, which may take a while. */
export function FileButton({ icon, label, waiting, make, say }: Props): JSX.Element {
  const [isBusy, setBusy] = useState(false);
  async function press(): Promise<void> {
    if (isBusy) return;
    setBusy(true);
    say(waiting);
    say(await make());
    setBusy(false);
  }
  return (
    <button aria-busy={isBusy} onClick={() => void press()}>
      <Icon name={icon} />
      {label}
    </button>
  );
}

type MatchProps = Pick<Props, 'say'> & { match: Match };

export function SaveButton({ match, say }: MatchProps): JSX.Element {
  async function make(): Promise<string> {
    const save = await match.recorder.saveFile();
    if (!save) return 'This page has no copy of the match to save. Try again when it is connected.';
    download('save', match.room.settings.mode, [save.file]);
    return `The file has the match at ${clock(save.playTick)}.`;
  }
  const waiting = match.role.port ? 'Saving…' : 'Fetching the match. A large one can take a minute or two…';
  return <FileButton icon="save" label="Save to a file" waiting={waiting} make={make} say={say} />;
}

export function ReplayButton({ match, say }: MatchProps): JSX.Element {
  async function make(): Promise<string> {
    const parts = await match.recorder.replayFile();
    if (!parts) return 'Nothing of this match has been recorded.';
    download('replay', match.room.settings.mode, parts);
    return 'Open the replay’s file on the title screen to watch it.';
  }
  return (
    <FileButton
      icon="download"
      label="Download the replay"
      waiting="Packing the replay…"
      make={make}
      say={say}
    />
  );
}
