// The datagrams of one update leave their thread as a single array, because postMessage copies each array separately.

/** Added to a frame's seat, between a master and the main thread, when it travels over WebRTC. */
export const OVER_WEBRTC = 0x80;

export interface OutgoingDatagram {
  seat: number;
  datagram: Uint8Array;
}

/** Writes each datagram as two bytes of length, one byte of seat, and its bytes. The last two parts are a frame. */
export function packFrames(datagrams: OutgoingDatagram[]): Uint8Array {
  const batch = new Uint8Array(datagrams.reduce((size, { datagram }) => size + 3 + datagram.length, 0));
  let at = 0;
  for (const { seat, datagram } of datagrams) {
    batch[at] = datagram.length >> 8;
    batch[at + 1] = datagram.length;
    batch[at + 2] = seat;
    batch.set(datagram, at + 3);
    at += 3 + datagram.length;
  }
  return batch;
}

export function unpackFrames(batch: Uint8Array): Uint8Array[] {
  const frames: Uint8Array[] = [];
  for (let at = 0; at < batch.length;)
    frames.push(batch.subarray(at + 2, (at += 3 + (batch[at] << 8) + batch[at + 1])));
  return frames;
}
