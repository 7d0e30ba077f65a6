const TURN_RADIANS_PER_SECOND = 9;
/** A small turn is made slowly, so that rounding in a unit's positions does not make it wobble. */
const EASING_PER_SECOND = 12;
const TURN = 2 * Math.PI;

/** For an angle within a turn and a half of zero. */
const wrap = (angle: number): number =>
  angle > Math.PI ? angle - TURN : angle < -Math.PI ? angle + TURN : angle;

/** `Math.atan2(dx, dz)` to within 0.002, in a fraction of the time. With no direction, it is an arbitrary yaw. */
export function yawOf(dx: number, dz: number): number {
  const across = Math.abs(dx);
  const along = Math.abs(dz);
  const tangent = (across - along) / (across + along + Number.MIN_VALUE);
  const size = Math.abs(tangent);
  const acute = (Math.PI / 4) * (1 + tangent) + tangent * (1 - size) * (0.2447 + 0.0663 * size);
  return (dx < 0 ? -1 : 1) * (dz < 0 ? Math.PI - acute : acute);
}

/** The yaws of one list. Each turns towards its heading, by the smaller angle and at a limited rate. */
export class Facing {
  readonly yaw: Float32Array;
  readonly heading: Float32Array;

  constructor(slots: number) {
    [this.yaw, this.heading] = [new Float32Array(slots), new Float32Array(slots)];
  }

  turn(seconds: number): void {
    if (seconds <= 0) return;
    const { yaw, heading } = this;
    const share = Math.min(1, EASING_PER_SECOND * seconds);
    const most = TURN_RADIANS_PER_SECOND * seconds;
    for (let slot = 0; slot < yaw.length; slot++) {
      const turn = wrap(heading[slot] - yaw[slot]) * share;
      yaw[slot] = wrap(yaw[slot] + (turn > most ? most : turn < -most ? -most : turn));
    }
  }
}
