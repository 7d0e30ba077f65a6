/** Why the master did not carry out a command, in the words that its player sees. */
export const REFUSALS = {
  notYours: 'Those are not yours to command.',
  gone: 'Too late: they are gone.',
  notAnEnemy: 'That is no enemy.',
  notHandy: 'Only Scotsmen can do that.',
  notHere: 'That cannot be done in this match.',
  tooDear: 'There is not enough in the purse.',
  badGround: 'The ground there is too steep or too wet.',
  occupied: 'Another building is too close.',
  spawnZone: 'That is too near where the horde comes in.',
  noRoom: 'There is no room for another building.',
  manned: 'That tower already has its man.',
  noMoreWaves: 'The last wave has already come.',
  paused: 'The match is paused.',
  over: 'The match is over.',
  tooFast: 'Too many orders at once.',
} as const;

export type Refusal = keyof typeof REFUSALS;
