import type { JSX } from 'preact';
import { inviteTo } from '../address.ts';
import { CopyButton } from './copy-button.tsx';

function InviteRow({ label, button, link }: { label: string; button: string; link: string }): JSX.Element {
  return (
    <div class="row">
      <label>
        {label}
        <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <CopyButton label={button} text={() => link} />
    </div>
  );
}

export function Invite({ code, lanAddress }: { code: string; lanAddress: string | null }): JSX.Element {
  return (
    <>
      <InviteRow label="Invite link" button="Copy invite" link={inviteTo(code)} />
      {lanAddress && (
        <>
          <InviteRow
            label="From another device on this network"
            button="Copy"
            link={inviteTo(code, lanAddress)}
          />
          <p class="small">A friend elsewhere needs this server to be reachable from the internet.</p>
        </>
      )}
    </>
  );
}
