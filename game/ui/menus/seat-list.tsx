import type { JSX } from 'preact';
import { fillsWithBots } from '../../../shared/modes/mode.ts';
import { modeOf } from '../../../shared/modes/registry.ts';
import { freeSeats, kiltOf, seatsOfLineup } from '../../../shared/protocol/room-seats.ts';
import { type Member, type RoomState } from '../../../shared/protocol/room-state.ts';
import { sideOf } from '../../../shared/rules/match.ts';
import { isSpectator, Team } from '../../../shared/rules/scale.ts';
import { uiOf } from '../../modes/registry.ts';
import { seatsOf } from '../../player-looks.ts';
import { KILTS } from '../../view/kilts.ts';
import { Icon, type IconName } from '../icon.tsx';
import { Portrait, Tartan } from '../pictures.tsx';
import { Kick, type RoomProps } from './room-controls.tsx';

function statusLabel(room: RoomState, member: Member): string {
  if (member.seat === room.owner) return member.presence === 'here' ? 'Owner' : 'Owner, away';
  if (member.presence !== 'here') return 'Away';
  return member.ready ? 'Is ready' : 'Getting set';
}

function Seat(props: RoomProps & { seat: number }): JSX.Element {
  const { session, room, ownSeat, seat } = props;
  const member = room.members.find((each) => each.seat === seat);
  const mode = modeOf(room.settings);
  const kilt = KILTS[kiltOf(room, seat)];
  const hasBot = room.bots.includes(seat);
  const isSaved = !!room.saved && seatsOfLineup(room.saved).includes(seat);
  const savedPlayer = room.saved?.players.find((each) => each.seat === seat);
  const getsBot = fillsWithBots(mode) || (isSaved && mode.bots !== 'never');
  const vacancy = hasBot ? 'Bot' : getsBot ? 'A bot, if nobody comes' : 'Free seat';
  const portrait =
    uiOf(room.settings).seatPortrait ?? (mode.teamOf(seat, {}) === Team.clans ? 'scotsman' : 'redcap');
  return (
    <li class={member || hasBot ? '' : 'free'}>
      <span class="seat-portrait">
        <Portrait of={portrait} kilt={kilt} />
        <Tartan kilt={kilt} />
      </span>
      {member ? (
        <div class="who">
          <bdi>{member.name}</bdi>
          <span class={member.ready ? 'badge good' : 'badge'}>{statusLabel(room, member)}</span>
        </div>
      ) : (
        <div class="who">
          {savedPlayer && (
            <span>
              <bdi>{savedPlayer.name}</bdi>’s seat
            </span>
          )}
          <em>{vacancy}</em>
        </div>
      )}
      {member && <Kick {...props} />}
      {isSaved && !member && !isSpectator(ownSeat) && (
        <button onClick={() => session.send('takeSeat', { seat })}>Sit here</button>
      )}
      {ownSeat === room.owner && !member && !isSaved && mode.bots === 'optional' && (
        <button onClick={() => session.send('bot', { seat, seated: !hasBot })}>
          {hasBot ? 'Remove the bot' : 'Add a bot'}
        </button>
      )}
    </li>
  );
}

function Side(props: RoomProps & { side: number; name: string; icon: IconName }): JSX.Element {
  const { session, room, ownSeat, side, name, icon } = props;
  const mayJoin =
    !isSpectator(ownSeat) &&
    sideOf(ownSeat) !== side &&
    freeSeats(room).some((seat) => sideOf(seat) === side);
  return (
    <div class="sides">
      <h3>
        <Icon name={icon} />
        {name}
        {mayJoin && <button onClick={() => session.send('side', { side })}>Join the {name}</button>}
      </h3>
      <ul class="seats" aria-label={name} aria-live="polite">
        {seatsOf(room.settings).map(
          (seat) => sideOf(seat) === side && <Seat key={seat} {...props} seat={seat} />,
        )}
      </ul>
    </div>
  );
}

/** The lobby's seats, grouped by side if the mode has sides, and its spectators. */
export function SeatList(props: RoomProps): JSX.Element {
  const { settings, spectators } = props.room;
  const { sides } = uiOf(settings);
  return (
    <>
      {sides ? (
        sides.map((look, side) => <Side key={side} {...props} {...look} side={side} />)
      ) : (
        <ul class="seats" aria-label="Players" aria-live="polite">
          {seatsOf(settings).map((seat) => (
            <Seat key={seat} {...props} seat={seat} />
          ))}
        </ul>
      )}
      {spectators.length > 0 && (
        <ul class="seats" aria-label="Spectators">
          {spectators.map(({ seat, name }) => (
            <li key={seat}>
              <Icon name="eye" />
              <bdi>{name}</bdi>
              <Kick {...props} seat={seat} />
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
