import { isStarted, type RoomState, type Spectator } from '../../shared/protocol/room-state.ts';
import { isSpectator } from '../../shared/rules/scale.ts';

/** A reload keeps a person's seat, and a change of side keeps their page. */
const isSame = (a: Spectator | undefined, b: Spectator | undefined): boolean =>
  a?.seat === b?.seat || a?.page === b?.page;

/** In Unicode isolates, so that a right-to-left name cannot reorder the sentence around it. */
export const isolated = (name: string): string => `\u2068${name}\u2069`;

/** Who has come, who has gone and who has become the owner, as sentences for the player in `ownSeat`. */
export function roomNews(before: RoomState, after: RoomState, ownSeat: number): string[] {
  const [earlier, later] = [before, after].map((room) => [...room.members, ...room.spectators]);
  const [oldOwner, owner] = [before, after].map((room) =>
    room.members.find(({ seat }) => seat === room.owner),
  );
  const missingFrom = (others: Spectator[]) => (person: Spectator) =>
    !others.some((each) => isSame(each, person));
  const news = [
    ...earlier
      .filter(missingFrom(later))
      .map(({ name, seat }) => `${isolated(name)} has ${isSpectator(seat) ? 'stopped watching' : 'left'}.`),
    ...later
      .filter(missingFrom(earlier))
      .map(({ name, seat }) => `${isolated(name)} ${isSpectator(seat) ? 'is watching' : 'has joined'}.`),
  ];
  if (owner && !isSame(owner, oldOwner))
    news.push(
      owner.seat === ownSeat ? 'You own the room now.' : `${isolated(owner.name)} owns the room now.`,
    );
  if (before.saved && !after.saved && !isStarted(before))
    news.push('The save has gone with the player who opened it, so Start begins a new match.');
  return news;
}
