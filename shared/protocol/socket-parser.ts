import { Decoder as TextDecoder, Encoder as TextEncoder, PacketType, type Packet } from 'socket.io-parser';

/** The event that stands in for a frame that could not be read, so that it is counted instead of closing the socket. */
export const UNREADABLE = 'unreadable';

const eventPacket = (...data: unknown[]): Packet => ({ type: PacketType.EVENT, nsp: '/', data });

class Encoder extends TextEncoder {
  override encode(packet: Packet): unknown[] {
    const data: unknown = packet.data;
    const isDatagram = packet.type === PacketType.EVENT && Array.isArray(data) && data[0] === 'datagram';
    return isDatagram ? [data[1]] : super.encode(packet);
  }
}

class Decoder extends TextDecoder {
  override add(frame: string | ArrayBuffer | Uint8Array): void {
    if (typeof frame !== 'string') {
      this.emitReserved(
        'decoded',
        eventPacket('datagram', frame instanceof Uint8Array ? frame : new Uint8Array(frame)),
      );
      return;
    }
    try {
      // These two packet types announce binary attachments, which would be mistaken for datagrams.
      const type: PacketType = Number(frame[0]);
      if (type === PacketType.BINARY_EVENT || type === PacketType.BINARY_ACK) throw new Error('attachments');
      super.add(frame);
    } catch {
      this.emitReserved('decoded', eventPacket(UNREADABLE));
    }
  }
}

/**
 * socket.io's own parser, with one change: a `datagram` event is a single binary frame with no wrapper, whereas the
 * stock parser would send a text frame to announce it first.
 */
export const socketParser = { Encoder, Decoder };
