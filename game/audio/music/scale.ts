/** The bagpipes' low A, in hertz. It is a little below a real chanter's, to sound less shrill. */
const LOW_A = 440;

/** The chanter's nine notes from low G to high A, in just intonation with the drones. The seventh is flat. */
export const NOTE = {
  G: (LOW_A * 7) / 8,
  A: LOW_A,
  B: (LOW_A * 9) / 8,
  c: (LOW_A * 5) / 4,
  d: (LOW_A * 4) / 3,
  e: (LOW_A * 3) / 2,
  f: (LOW_A * 5) / 3,
  g: (LOW_A * 7) / 4,
  a: LOW_A * 2,
};
