const TURN_RADIANS_PER_SECOND = 9;
/** A small turn is made slowly, so that rounding in a unit's positions does not make it wobble. */
const EASING_PER_SECOND = 12;

/** For an angle within a turn and a half of zero. */
const wrap = (angle: number): number =>
  angle > Math.PI ? angle - 2 * Math.PI : angle < -Math.PI ? angle + 2 * Math.PI : angle;

/** Turns a yaw towards the direction (dx, dz), by the smaller angle and at a limited rate. */
export function turnTowards(yaw: number, dx: number, dz: number, seconds: number): number {
  const wanted = Math.atan2(dx, dz);
  const turn = wrap(wanted - yaw);
  const max = Math.min(TURN_RADIANS_PER_SECOND, EASING_PER_SECOND * Math.abs(turn)) * seconds;
  if (Math.abs(turn) <= Math.max(max, 0.002) || seconds === Infinity) return wanted;
  return wrap(yaw + Math.sign(turn) * max);
}
