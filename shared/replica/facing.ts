const TURN_RADIANS_PER_SECOND = 9;

/** Turns a yaw towards the direction (dx, dz), the short way round and at a limited rate. */
export function turnTowards(yaw: number, dx: number, dz: number, seconds: number): number {
  const wanted = Math.atan2(dx, dz);
  const turn = Math.atan2(Math.sin(wanted - yaw), Math.cos(wanted - yaw));
  const most = TURN_RADIANS_PER_SECOND * seconds;
  if (Math.abs(turn) <= most) return wanted;
  const turned = yaw + Math.sign(turn) * most;
  return Math.atan2(Math.sin(turned), Math.cos(turned));
}
