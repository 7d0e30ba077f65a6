export const Order = {
  idle: 0,
  move: 1,
  attack: 2,
  /** Build or mend. */
  work: 3,
  man: 4,
  /** March on the factory, or on whatever is left, and fight whatever is met. */
  raid: 5,
  /** Keep a place that the mode sets: in a company, beside a Chieftain, or in a camp. */
  manoeuvre: 6,
  attackMove: 7,
  hold: 8,
  harvest: 9,
  /** A Chieftain's abilities: each first brings him into range. */
  lob: 10,
  charge: 11,
} as const;
