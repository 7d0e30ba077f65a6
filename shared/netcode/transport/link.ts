/** The largest datagram that fits one IP packet on every route. */
export const MAX_DATAGRAM_BYTES = 1160;
/** With more than this waiting to leave a data channel, a datagram would be stale on arrival. */
export const MAX_BACKLOG_BYTES = 16_384;

/**
 * Carries datagrams, and may lose, duplicate or reorder them. A congested Link drops datagrams; it never queues them.
 */
export interface Link {
  send(datagram: Uint8Array): void;
  /** Set by the Link's owner. */
  receive: ((datagram: Uint8Array) => void) | null;
}
