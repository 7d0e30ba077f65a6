import * as v from 'valibot';
import { LINEUP, NAME, SEAT } from '../../protocol/lineup.ts';
import { MAX_CHAT_LENGTH } from '../../protocol/messages.ts';
import { printable } from '../../protocol/names.ts';
import { MAP_METRES } from '../../rules/scale.ts';
import { STORED_TABLE, STORED_TABLES } from '../stored-tables.ts';

const MAX_FRAMES = 1024;
/** Of each in one block. A recorder leaves out any more. */
export const [MAX_MESSAGES, MAX_MARKS, MAX_LAUNCHES] = [512, 64, 1 << 16];

const whole = (max: number, min = 0): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));

/** Of play. A replay's clock stops during a pause. */
const tick = whole(1 << 29);

const MESSAGE = v.variant('type', [
  v.object({
    type: v.literal('chat'),
    tick,
    name: NAME,
    text: v.pipe(v.string(), v.maxLength(MAX_CHAT_LENGTH), v.transform(printable)),
  }),
  v.object({
    type: v.literal('ping'),
    tick,
    seat: SEAT,
    name: NAME,
    x: whole(MAP_METRES),
    z: whole(MAP_METRES),
  }),
]);

/** `wave` has the wave's number as its value, and `chieftain` the seat whose Chieftain fell. Others are passed over. */
const MARK = v.object({ type: v.pipe(v.string(), v.maxLength(64)), tick, value: whole(1 << 29) });

export const BLOCK_INFO = v.object({
  /** Of each frame. */
  ticks: v.pipe(
    v.array(tick),
    v.minLength(1),
    v.maxLength(MAX_FRAMES),
    v.checkItems((each, index, all) => index === 0 || each > all[index - 1]),
  ),
  ...LINEUP.entries,
  messages: v.pipe(v.array(MESSAGE), v.maxLength(MAX_MESSAGES)),
  marks: v.pipe(v.array(MARK), v.maxLength(MAX_MARKS)),
  tables: STORED_TABLES,
  /** The unit of the paths' positions, in steps. */
  pathStep: whole(0xffff, 1),
  launches: v.pipe(
    STORED_TABLE,
    v.check(({ rows }) => rows <= MAX_LAUNCHES),
  ),
});

export type BlockInfo = v.InferOutput<typeof BLOCK_INFO>;
export type Message = v.InferOutput<typeof MESSAGE>;
export type Mark = v.InferOutput<typeof MARK>;
