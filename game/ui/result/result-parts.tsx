import type { JSX } from 'preact';
import { modeOf } from '../../../shared/modes/registry.ts';
import { kiltOf } from '../../../shared/protocol/room-seats.ts';
import type { RoomState } from '../../../shared/protocol/room-state.ts';
import { hasSeat, hasWinner, TALLIES, tallyIndex, type Tally } from '../../../shared/rules/match.ts';
import type { ResultProps } from '../../modes/mode-ui.ts';
import { seatsOf } from '../../player-looks.ts';
import { KILTS } from '../../view/kilts.ts';
import { Icon } from '../icon.tsx';
import { Portrait, Tartan } from '../pictures.tsx';
import type { EntityName } from '../entity-info.ts';
import { nameOf, thousands } from '../text.ts';

const TALLY_LABELS: Record<Tally, string> = {
  felled: 'Enemies felled',
  lost: 'Units lost',
  recruited: 'Recruited',
  built: 'Buildings raised',
  harvested: 'Oats harvested',
};

const clanLineup = (middle: EntityName): EntityName[] => ['tosser', 'scotsman', middle, 'scotsman', 'piper'];
const HORDE_LINEUP: EntityName[] = ['bogle', 'redcap', 'giant', 'trow', 'kelpie'];

/** A row of portraits for the top of a result card: the winning clan or, if `isWon` is false, the horde. */
export function Portraits({
  room,
  seat,
  isWon,
}: {
  room: RoomState;
  seat: number;
  isWon: boolean;
}): JSX.Element {
  return (
    <div class="lineup">
      {(isWon ? clanLineup(modeOf(room.settings).hasBuildings ? 'factory' : 'chieftain') : HORDE_LINEUP).map(
        (entity, index) => (
          <Portrait key={index} of={entity} kilt={KILTS[kiltOf(room, seat)]} />
        ),
      )}
    </div>
  );
}

export type StatRow = [title: string, value: (seat: number) => string | number];

/** A table of each player's tallies, below the mode's own rows in `first`. */
export function Tallies({ room, snapshot, first = [] }: ResultProps & { first?: StatRow[] }): JSX.Element {
  const { match, tallies } = snapshot;
  const seats = seatsOf(room.settings).filter((seat) => hasSeat(match.seatedMask, seat));
  const rows = [
    ...first,
    ...TALLIES.map((tally): StatRow => [
      TALLY_LABELS[tally],
      (seat) => thousands(tallies.count[tallyIndex(seat, tally)]),
    ]),
  ];
  return (
    <table>
      <thead>
        <tr>
          <td />
          {seats.map((seat) => (
            <th key={seat} scope="col">
              <Tartan kilt={KILTS[kiltOf(room, seat)]} />
              {nameOf(room, seat)}
              {hasWinner(match.outcome) && seat === match.winner && <Icon name="crown" />}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([title, value]) => (
          <tr key={title}>
            <th scope="row">{title}</th>
            {seats.map((seat) => (
              <td key={seat}>{value(seat)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
