export const Order = {
  idle: 0,
  move: 1,
  attack: 2,
  /** Build or repair. */
  work: 3,
  man: 4,
  /** Advance on the factory, or on whatever is left, and attack enemies on the way. */
  raid: 5,
  /** Keep a position that the mode sets, such as a place in a formation or a guard post. */
  manoeuvre: 6,
  attackMove: 7,
  hold: 8,
  harvest: 9,
  /** A Chieftain's abilities: each first moves him into range. */
  lob: 10,
  charge: 11,
  /** Repair or finish a building, and then the next that needs it, anywhere. */
  mend: 12,
  /** Flow towards the factory with the rest of a horde of thousands; see sim/swarm/. */
  swarm: 13,
} as const;
