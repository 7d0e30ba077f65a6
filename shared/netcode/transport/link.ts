/** The largest datagram that fits one IP packet on every route. */
export const MAX_DATAGRAM_BYTES = 1160;

/**
 * Carries datagrams, and may lose, duplicate or reorder them. A congested Link drops datagrams; it never queues them.
 */
export interface Link {
  send(datagram: Uint8Array): void;
  /** Set by the Link's owner. */
  receive: ((datagram: Uint8Array) => void) | null;
}
