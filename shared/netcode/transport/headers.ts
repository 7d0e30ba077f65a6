/**
 * The overhead of a Connection's packet on each route, over IPv4: the route's own byte, and then IP, UDP, DTLS and
 * SCTP, or IP, TCP, WebSocket and the relay's seat byte.
 */
export const HEADER_BYTES = { local: 0, direct: 89, turn: 93, relay: 58 };

/** The maximum size of the SCTP or TCP packet that acknowledges one of those packets. */
export const TRANSPORT_ACK_BYTES = { direct: 93, turn: 97, relay: 52 };
