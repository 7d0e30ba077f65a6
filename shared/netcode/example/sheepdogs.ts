import { clamp } from '../clamp.ts';
import type { Clock } from '../clock.ts';
import { below, decode, encode, struct, uint, union, type ValueOf } from '../codec/codec.ts';
import { u16, u32, u8, type StateOf } from '../codec/columns.ts';
import { JitterBuffer } from '../interpolation/jitter-buffer.ts';
import { PositionInterpolator } from '../interpolation/position-interpolator.ts';
import { seededRandom } from '../random.ts';
import { DeltaCodec } from '../replication/delta.ts';
import { MASTER_MESSAGES, replicaMessages, type ReplicationFormat } from '../replication/messages.ts';
import { fieldsPart, occupantColumns, registerPart, sent } from '../replication/schema.ts';
import { SliceCodec } from '../replication/slices/slice-codec.ts';
import { SnapshotReceiver } from '../replication/snapshot-receiver.ts';
import { SnapshotSender } from '../replication/snapshot-sender.ts';
import { copyState, type SnapshotOf, type SourceSnapshot } from '../replication/snapshot.ts';
import { uniformViewer } from '../replication/viewer.ts';
import { NO_SEAT } from '../seats.ts';
import { Connection } from '../transport/connection.ts';
import type { Link } from '../transport/link.ts';

// A whole game on the netcode alone. Each player whistles a dog to a place, and sheep that flee into the pen score.

export const [TICK_HZ, SLOTS, DOGS] = [20, 64, 2];
const [DOG_SPEED, SHEEP_SPEED, FRIGHT, PEN] = [400, 150, 9000, 20_000];

// 1. The state. Snapshots hold the columns that are marked `sent`. Positions are 16-bit steps.
const columns = { ...occupantColumns(2), x: u16(), z: u16(), goalX: u16(), goalZ: u16(), fear: sent(u8(20)) };
export const STATE = {
  match: { tick: u32(), penned: sent(u32()) },
  tables: { units: { columns, rows: SLOTS } },
};
const SCHEMA = { match: fieldsPart(STATE.match), units: registerPart(STATE.tables.units, 'fear') };
type State = StateOf<typeof STATE>;
type Snapshot = SnapshotOf<typeof SCHEMA>;

// 2. The messages: the netcode's own, and one command.
const place = { x: uint(16), z: uint(16) };
const INPUT = struct({ seat: below(DOGS), ...place });
type Input = ValueOf<typeof INPUT>;
const [TO_REPLICA, TO_MASTER] = [
  union(replicaMessages(INPUT)),
  union({ ...MASTER_MESSAGES, whistle: place }),
];
const format: ReplicationFormat<Snapshot, Input, never> = {
  tickHz: TICK_HZ,
  deltas: new DeltaCodec(SCHEMA),
  slices: new SliceCodec(SCHEMA),
  toReplica: (message) => encode(TO_REPLICA, message),
  toMaster: (message) => encode(TO_MASTER, message),
};
const VIEWER = uniformViewer(0);

// 3. The rules. Only the master runs them.
function step({ match, units }: State, inputs: Input[]): void {
  const { alive, x, z, goalX, goalZ, fear } = units;
  const random = seededRandom(++match.tick);
  for (const input of inputs) [goalX[input.seat], goalZ[input.seat]] = [input.x, input.z];
  for (let slot = 0; slot < SLOTS; slot++) {
    const isDog = slot < DOGS;
    const isPenned = !isDog && alive[slot] === 1 && x[slot] < PEN && z[slot] < PEN;
    if (isPenned) match.penned++;
    if (isPenned || !alive[slot]) {
      [alive[slot], units.team[slot], units.seat[slot]] = isDog ? [1, 0, slot] : [1, 1, NO_SEAT];
      units.generation[slot]++;
      x[slot] = goalX[slot] = PEN + random() * PEN;
      z[slot] = goalZ[slot] = PEN + random() * PEN;
    }
    const dog = isDog
      ? undefined
      : [0, 1].find((at) => Math.abs(x[at] - x[slot]) + Math.abs(z[at] - z[slot]) < FRIGHT);
    fear[slot] = dog === undefined ? Math.max(0, fear[slot] - 1) : 20;
    if (dog !== undefined)
      [goalX[slot], goalZ[slot]] = [x, z].map((axis) => clamp(2 * axis[slot] - axis[dog], 0, 0xffff));
    const speed = isDog ? DOG_SPEED : SHEEP_SPEED;
    x[slot] += clamp(goalX[slot] - x[slot], -speed, speed);
    z[slot] += clamp(goalZ[slot] - z[slot], -speed, speed);
  }
}

export function capture(state: State): SourceSnapshot<Snapshot> {
  const snapshot = copyState<Snapshot>(SCHEMA, state, state.match.tick);
  for (const axis of ['x', 'z'] as const) snapshot.units[axis].set(state.units[axis]);
  return snapshot;
}

// 4. The master, with a Link to each seat. It returns the function that runs one tick.
export function startMaster(state: State, links: Link[], now: Clock): () => void {
  const inputs: Input[] = [];

  const guests = links.map((link, seat) => {
    const connection = new Connection({ link, now, salt: 1, maxMessageBytes: 64, deliver });

    const sender = new SnapshotSender(connection, format, { rate: 10, isPaced: true, viewer: () => VIEWER });
    function deliver(bytes: Uint8Array): void {
      const message = decode(TO_MASTER, bytes);
      if (message?.type === 'whistle') inputs.push({ seat, x: message.x, z: message.z });
      else if (message) sender.receive(message);
    }
    return { connection, sender };
  });
  return () => {
    step(state, inputs.splice(0));
    const { tick } = state.match;
    for (const { connection, sender } of guests) {
      sender.update({ tick, nowMs: now(), capture: () => capture(state), events: [] });
      connection.flush();
    }
  };
}

// 5. A replica.
export class Player {
  readonly receiver: SnapshotReceiver<Snapshot, Input, never>;

  readonly drawn = new PositionInterpolator({
    slots: SLOTS,
    tickHz: TICK_HZ,
    stepsPerMetre: 256,
    maxBlendMetres: 3,
  });
  private readonly buffer = new JitterBuffer<Snapshot>(TICK_HZ);
  private readonly connection: Connection;

  constructor(
    link: Link,
    private readonly now: Clock,
  ) {
    const deliver = (bytes: Uint8Array): void => {
      const message = decode(TO_REPLICA, bytes);
      const applied = message?.type === 'snapshot' && this.receiver.apply(message);
      if (applied) this.buffer.add(applied.snapshot, now());
    };
    this.connection = new Connection({ link, now, salt: 1, maxMessageBytes: 1 << 16, deliver });
    this.receiver = new SnapshotReceiver(this.connection, format, now);
  }

  whistle(x: number, z: number): void {
    this.connection.send('urgent', encode(TO_MASTER, { type: 'whistle', x, z }));
  }

  frame(): void {
    this.receiver.poll();
    this.connection.flush();
    const around = this.buffer.advance(this.now());
    if (around) this.drawn.update(...around, this.buffer.drawnTick);
  }
}
