import { setupOf } from '../../../shared/modes/registry.ts';
import type { Baseline } from '../../../shared/netcode/replication/delta.ts';
import { uniformTolerance } from '../../../shared/netcode/replication/tolerance.ts';
import { formatOf } from '../../../shared/protocol/format.ts';
import type { Snapshot } from '../../../shared/state/snapshot.ts';
import { battleSettings } from '../../harness/battle.ts';
import type { CodecFactory } from './codec.ts';

/** The game's delta codec. It always carries the whole snapshot, with a checksum. */
export const glenhold: CodecFactory = (trace, precision) => {
  const { deltas } = formatOf(setupOf(battleSettings(trace[0].units.alive.length)));
  const tolerances = uniformTolerance(precision === 'exact' ? 0 : 1);
  let sent: Baseline<Snapshot> = deltas.empty;
  let received = sent;
  return {
    transmit(index) {
      const delta = deltas.encode(sent, trace[index], tolerances);
      const decoded = deltas.decode(received, trace[index].tick, delta.bytes);
      if (!decoded?.isValid) throw new Error('A delta did not decode.');
      sent = delta.result;
      received = decoded.result;
      return delta.positionBits;
    },
    read: (column, slot) => received.units[column][slot],
  };
};
