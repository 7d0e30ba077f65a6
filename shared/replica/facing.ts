const TURN_RADIANS_PER_SECOND = 9;
/** A small turn is made slowly, so that rounding in a unit's positions does not make it wobble. */
const EASING_PER_SECOND = 12;

/** Turns a yaw towards the direction (dx, dz), by the smaller angle and at a limited rate. */
export function turnTowards(yaw: number, dx: number, dz: number, seconds: number): number {
  const wanted = Math.atan2(dx, dz);
  const turn = Math.atan2(Math.sin(wanted - yaw), Math.cos(wanted - yaw));
  const max = Math.min(TURN_RADIANS_PER_SECOND, EASING_PER_SECOND * Math.abs(turn)) * seconds;
  if (Math.abs(turn) <= Math.max(max, 0.002) || seconds === Infinity) return wanted;
  const turned = yaw + Math.sign(turn) * max;
  return Math.atan2(Math.sin(turned), Math.cos(turned));
}
