import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { encode } from 'uqr';
import type { Admission } from '../../shared/protocol/room-events.ts';
import { inviteTo } from '../address.ts';
import { CopyButton } from './copy-button.tsx';

const IS_LOCAL = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

function QrCode({ link }: { link: string }): JSX.Element {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(link, { ecc: 'M', border: 3 });
    const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')));
    return { size, path: squares.join('') };
  }, [link]);
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={`QR code of ${link}`}>
      <path d={path} />
    </svg>
  );
}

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

/** A `localhost` link is useless to a friend, so on localhost the LAN link is shown first. */
export function Invite({
  code,
  lanAddresses,
}: { code: string } & Pick<Admission, 'lanAddresses'>): JSX.Element {
  const [chosen, choose] = useState('');
  const lanAddress = (lanAddresses.find(({ host }) => host === chosen) ?? lanAddresses.at(0))?.host;
  const link = inviteTo(code);
  const shared = lanAddress ? inviteTo(code, lanAddress) : IS_LOCAL ? null : link;
  return (
    <section class="invite" aria-label="Invite a friend">
      <h2>Invite a friend</h2>
      <div class="qr-row">
        {shared && <QrCode link={shared} />}
        <p class="small">
          {shared ? 'Scan it, send the link, or tell them the code' : 'The room’s code is'}{' '}
          <b class="code">{code}</b>
        </p>
      </div>
      {lanAddress && (
        <InviteRow label="For a friend on this network" button="Copy" link={inviteTo(code, lanAddress)} />
      )}
      {lanAddresses.length > 1 && (
        <label>
          This machine’s address
          <select value={lanAddress} onChange={(event) => choose(event.currentTarget.value)}>
            {lanAddresses.map(({ host, name }) => (
              <option key={host} value={host}>
                {host} ({name})
              </option>
            ))}
          </select>
        </label>
      )}
      <InviteRow
        label={shared === link ? 'Invite link' : 'Invite link, for this machine'}
        button="Copy invite"
        link={link}
      />
      <CopyButton label="Copy a link to watch" text={() => `${shared ?? link}&watch=1`} />
      {shared !== link && (
        <p class="small">
          {!shared && 'This server has no address on a network. '}A friend elsewhere needs the server to be
          reachable from the internet: forward its port, or use a tunnel, and invite them from that address.
        </p>
      )}
    </section>
  );
}
