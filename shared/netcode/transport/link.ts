/** The most that fits one IP packet on every route. */
export const MAX_DATAGRAM_BYTES = 1160;

/** Moves datagrams, and may lose, repeat or reorder them. A Link that backs up drops; it never queues. */
export interface Link {
  send(datagram: Uint8Array): void;
  /** Set by whoever uses the Link. */
  receive: ((datagram: Uint8Array) => void) | null;
}
