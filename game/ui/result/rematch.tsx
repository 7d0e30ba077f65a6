import type { JSX } from 'preact';
import { fillsWithBots } from '../../../shared/modes/mode.ts';
import { modeOf } from '../../../shared/modes/registry.ts';
import { OWNERSHIP_KEPT_MS, type Member } from '../../../shared/protocol/room-state.ts';
import type { RoomProps } from '../menus/room-controls.tsx';
import { nameOf } from '../text.ts';

const list = (names: string[]): string => new Intl.ListFormat('en-GB').format(names);
const seatsOf = (members: Member[]): number[] => members.map(({ seat }) => seat);

/** Who has gone, who is away, and who wants a rematch. */
export function rematchStatus({ room, ownSeat }: RoomProps): string {
  const others = room.members.filter(({ seat }) => seat !== ownSeat);
  const sentence = (people: { seat: number }[], one: string, many: string): string =>
    people.length === 0
      ? ''
      : `${list(people.map(({ seat }) => nameOf({ ...room, bots: [] }, seat)))} ${people.length > 1 ? many : one}.`;
  const here = others.filter(({ presence }) => presence === 'here');
  const undecided = here.filter(({ ready }) => !ready);
  const hasVoted = room.members.some(({ seat, ready }) => seat === ownSeat && ready);
  return [
    sentence(room.leavers, 'has left', 'have left'),
    sentence(
      others.filter((each) => !here.includes(each)),
      'is away',
      'are away',
    ),
    others.some((each) => each.seat === room.owner && !here.includes(each))
      ? `A rematch waits up to ${OWNERSHIP_KEPT_MS / 1000} s for the room’s owner.`
      : '',
    hasVoted
      ? sentence(undecided, 'has yet to answer', 'have yet to answer')
      : sentence(
          here.filter(({ ready }) => ready),
          'wants a rematch',
          'want a rematch',
        ),
  ]
    .join(' ')
    .trim();
}

/** Each button says whom the new match would be with, where that is not whom the last one was with. */
export function RematchButtons({
  session,
  room,
  ownSeat,
  isMain,
}: RoomProps & { isMain: boolean }): JSX.Element {
  const here = room.members.filter(({ seat, presence }) => seat === ownSeat || presence === 'here');
  const hasVoted = room.members.some(({ seat, ready }) => seat === ownSeat && ready);
  const alone = fillsWithBots(modeOf(room.settings)) ? 'Play again with bots' : 'Play again alone';
  const isLeftAlone = room.members.length === 1 && room.leavers.length > 0;
  return (
    <>
      <button
        class={isMain ? 'main' : undefined}
        disabled={hasVoted}
        aria-busy={session.outbox.of('rematch').length > 0}
        onClick={() => session.rematch(seatsOf(room.members))}
      >
        {isLeftAlone ? alone : 'Rematch'}
      </button>
      {here.length < room.members.length && (
        <button onClick={() => session.rematch(seatsOf(here))}>
          {here.length > 1 ? 'Rematch without them' : alone}
        </button>
      )}
    </>
  );
}
