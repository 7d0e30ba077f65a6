/**
 * What surrounds a Connection's packet on each route, over IPv4: the route's own byte, and then
 * IP, UDP, DTLS and SCTP, or IP, TCP, WebSocket and the relay's seat byte.
 */
export const HEADER_BYTES = { local: 0, direct: 89, turn: 93, relay: 58 };

/** The packet in which SCTP or TCP acknowledges one that went the other way, at its largest. */
export const TRANSPORT_ACK_BYTES = { direct: 93, turn: 97, relay: 52 };
