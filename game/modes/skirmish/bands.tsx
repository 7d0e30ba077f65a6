import type { JSX } from 'preact';
import { scoreOf, standingOf } from '../../../shared/modes/skirmish/state.ts';
import { living } from '../../../shared/netcode/replication/snapshot.ts';
import { kiltOf } from '../../../shared/protocol/room-seats.ts';
import type { RoomState } from '../../../shared/protocol/room-state.ts';
import { TICK_HZ } from '../../../shared/rules/scale.ts';
import { UnitKind } from '../../../shared/rules/units.ts';
import { playTick, type Snapshot } from '../../../shared/state/snapshot.ts';
import { seatsOnSide } from '../../player-looks.ts';
import { useRefresh } from '../../ui/app-state.ts';
import { Bar } from '../../ui/hud/gauge.tsx';
import { Icon } from '../../ui/icon.tsx';
import { Portrait, Tartan } from '../../ui/pictures.tsx';
import { nameOf } from '../../ui/text.ts';
import { KILTS } from '../../view/kilts.ts';
import type { HudContext } from '../mode-ui.ts';

// The HUD's summary of each seat's band in a Skirmish, and the full scoreboard.

export const SIDES = [
  { name: 'Stags', icon: 'stag' },
  { name: 'Thistles', icon: 'thistle' },
] as const;

const followersOf = ({ units }: Snapshot, seat: number): number =>
  living(units).filter((slot) => units.seat[slot] === seat && units.kind[slot] !== UnitKind.chieftain).length;

/** A Chieftain's health and follower count, or his respawn countdown. Pressing it makes the camera follow him. */
export function Leader({
  hud: { match, commander, tooltips },
  seat,
}: {
  hud: HudContext;
  seat: number;
}): JSX.Element {
  useRefresh();
  const { snapshot, rules } = commander.context.interpolated();
  const { chieftain, returnTick } = standingOf(snapshot, seat);
  const [title, followers] = [nameOf(match.room, seat), followersOf(snapshot, seat)];
  const wait = Math.max(0, Math.ceil((returnTick - playTick(snapshot)) / TICK_HZ));
  const share = chieftain < 0 ? 0 : snapshot.units.health[chieftain] / rules.units[UnitKind.chieftain].health;
  const description = `${chieftain < 0 ? 'Felled' : `Health ${Math.ceil(share * 100)}%`}, with ${followers} followers. Press to follow.`;
  return (
    <button
      class={chieftain < 0 ? 'unit-button dim' : 'unit-button'}
      aria-label={title}
      aria-pressed={commander.chieftain.followed === seat}
      {...tooltips.trigger({ title, description }, () => commander.chieftain.follow(seat))}
    >
      <Portrait of="chieftain" kilt={KILTS[kiltOf(match.room, seat)]} />
      {chieftain < 0 ? <b>{wait}</b> : <span class="count">{followers}</span>}
      <Bar share={share} />
    </button>
  );
}

const COLUMNS = ['Chieftains felled', 'Times fallen', 'Camps', 'Followers'];

export function BandStats({ room, snapshot }: { room: RoomState; snapshot: Snapshot }): JSX.Element {
  function row(seat: number): JSX.Element {
    const { felled, fell, cleared, isBot } = standingOf(snapshot, seat);
    return (
      <tr key={seat}>
        <th scope="row">
          <Tartan kilt={KILTS[kiltOf(room, seat)]} />
          {nameOf(room, seat)}
          {isBot && room.members.some((member) => member.seat === seat) && ' (away)'}
        </th>
        {[felled, fell, cleared, followersOf(snapshot, seat)].map((value, column) => (
          <td key={column}>{value}</td>
        ))}
      </tr>
    );
  }
  return (
    <table class="bands">
      <thead>
        <tr>
          <td />
          {COLUMNS.map((title) => (
            <th key={title} scope="col">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      {SIDES.map(({ name, icon }, side) => (
        <tbody key={name}>
          <tr>
            <th scope="rowgroup" colSpan={COLUMNS.length + 1}>
              <Icon name={icon} />
              {name}: <b>{scoreOf(snapshot, side)}</b>
            </th>
          </tr>
          {seatsOnSide(room.settings, side).map(row)}
        </tbody>
      ))}
    </table>
  );
}
