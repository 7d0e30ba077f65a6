import { TOLERANCE_STEPS } from '../../../shared/master/camera-viewer.ts';
import { setupOf } from '../../../shared/modes/registry.ts';
import type { Baseline } from '../../../shared/netcode/replication/delta.ts';
import { Priorities } from '../../../shared/netcode/replication/slices/priorities.ts';
import { uniformViewer } from '../../../shared/netcode/replication/viewer.ts';
import { NO_SEAT } from '../../../shared/netcode/seats.ts';
import { formatOf, type Format } from '../../../shared/protocol/format.ts';
import type { Snapshot } from '../../../shared/state/snapshot.ts';
import { battleSettings, type Trace } from '../../harness/battle.ts';
import type { Codec, CodecFactory } from './codec.ts';

function whole(trace: Trace, { deltas }: Format): Codec {
  let sent: Baseline<Snapshot> = deltas.empty;
  let received = sent;
  return {
    transmit(index) {
      const delta = deltas.encode(sent, trace[index]);
      const decoded = deltas.decode(received, trace[index].tick, delta.bytes);
      if (!decoded?.isValid) throw new Error('A delta did not decode.');
      sent = delta.result;
      received = decoded.result;
      return delta.positionBits;
    },
    read: (column, slot) => received.units[column][slot],
  };
}

/** One slice a snapshot. It includes choosing the units, and reckoning the rest at the receiver. */
export function sliced(trace: Trace, { slices }: Format): Codec {
  const [sent, received] = [slices.emptyBaseline(), slices.emptyBaseline()];
  const options = { seat: NO_SEAT, tolerance: TOLERANCE_STEPS, isUniform: true };
  const priorities = new Priorities(slices.schema.units, options);
  const viewer = uniformViewer(TOLERANCE_STEPS);
  let units = received.register.units;
  return {
    transmit(index) {
      const { tick } = trace[index];
      const selection = priorities.select(trace[index], viewer, Infinity);
      const { slice, bytes, bits } = slices.encode(sent, selection, [], {
        isFirst: true,
        fromSlot: 0,
        maxBytes: Infinity,
      });
      priorities.recordSent(slice, false);
      slices.add(sent, slice);
      const decoded = slices.decode(received, tick, bytes);
      if (!decoded?.isValid) throw new Error('A slice did not decode.');
      slices.add(received, decoded.slice);
      units = received.register.at(tick);
      return bits.positions;
    },
    read: (column, slot) => (units as Snapshot['units'])[column][slot],
  };
}

/** The game's two codecs. Each always carries the whole snapshot, with a checksum. */
export const glenhold: CodecFactory = (trace, precision) =>
  (precision === 'exact' ? whole : sliced)(
    trace,
    formatOf(setupOf(battleSettings(trace[0].units.alive.length))),
  );
