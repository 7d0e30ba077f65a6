import { MAX_REGISTER_SLOTS } from '../../rules/scale.ts';
import { NO_TARGET, slotOf } from '../../rules/targets.ts';
import { MAX_HEALTH } from '../../rules/units.ts';
import { bitLength, Malformed } from '../codec/bit-stream.ts';
import { SIGNED, type RangeCoder } from '../codec/range-coder.ts';

/** How one cell of a list is coded, given what it `was` in the baseline (0 for a newcomer). */
export interface ColumnFormat {
  /** How many contexts it uses, from `context` on. */
  contexts: number;
  code(coder: RangeCoder, context: number, value: number, was: number, slot: number): number;
}

export function within(value: number, most: number): number {
  if (value < 0 || value > most) throw new Malformed('a value is out of range');
  return value;
}

/** One of a few values. */
export function choice(count: number): ColumnFormat {
  const bits = bitLength(count - 1);
  return {
    contexts: 1 << bits,
    code: (coder, context, value) => within(coder.symbol(context, bits, value), count - 1),
  };
}

/** A number, as its change. */
export const upTo = (most: number): ColumnFormat => ({
  contexts: SIGNED,
  code: (coder, context, value, was) => within(was + coder.signed(context, value - was), most),
});

const WOUND_BITS = 6;

/** The same few wounds come again and again, so each has odds of its own. Symbol 0 is any other change. */
export const HEALTH: ColumnFormat = {
  contexts: (1 << WOUND_BITS) + SIGNED,
  code(coder, context, value, was) {
    const wound = coder.symbol(context, WOUND_BITS, (was - value) >>> WOUND_BITS === 0 ? was - value : 0);
    return within(
      wound > 0 ? was - wound : was + coder.signed(context + (1 << WOUND_BITS), value - was),
      MAX_HEALTH,
    );
  },
};

/** Its tag, and then its slot from that of the last target or else of its holder: foes stand in the order that they came. */
export const TARGET: ColumnFormat = {
  contexts: 2 * (4 + SIGNED),
  code(coder, context, value, was, slot) {
    const first = context + (was === NO_TARGET ? 0 : 4 + SIGNED);
    const tag = within(coder.symbol(first, 2, value & 3), 2);
    if (tag === NO_TARGET) return NO_TARGET;
    const from = was === NO_TARGET ? slot : slotOf(was);
    return (within(from + coder.signed(first + 4, slotOf(value) - from), MAX_REGISTER_SLOTS - 1) << 2) | tag;
  },
};
