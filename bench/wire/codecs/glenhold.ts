import {
  decodeDelta,
  encodeDelta,
  noBaseline,
  type Baseline,
} from '../../../shared/netcode/replication/delta.ts';
import { uniformTolerance } from '../../../shared/netcode/replication/tolerance.ts';
import { battleSettings } from '../../harness/battle.ts';
import type { CodecFactory } from './codec.ts';

/** The game's delta codec. It always carries the whole snapshot, with a checksum. */
export const glenhold: CodecFactory = (trace, precision) => {
  const empty = noBaseline(battleSettings(trace[0].units.alive.length));
  const tolerances = uniformTolerance(precision === 'exact' ? 0 : 1);
  let sent: Baseline = empty;
  let received: Baseline = empty;
  return {
    transmit(index) {
      const delta = encodeDelta(sent, trace[index], tolerances);
      const decoded = decodeDelta(received, empty, trace[index].tick, delta.bytes);
      if (!decoded?.isValid) throw new Error('A delta did not decode.');
      sent = delta.result;
      received = decoded.result;
      return delta.positionBits;
    },
    read: (column, slot) => received.units[column][slot],
  };
};
