// A turn's datagrams cross from its thread as one array, since each array in a message is copied by itself.

export interface Letter {
  seat: number;
  datagram: Uint8Array;
}

/** Each as two bytes of length, and then a frame: the seat, and the datagram. */
export function pack(letters: Letter[]): Uint8Array {
  const bag = new Uint8Array(letters.reduce((size, { datagram }) => size + 3 + datagram.length, 0));
  let at = 0;
  for (const { seat, datagram } of letters) {
    bag[at] = datagram.length >> 8;
    bag[at + 1] = datagram.length;
    bag[at + 2] = seat;
    bag.set(datagram, at + 3);
    at += 3 + datagram.length;
  }
  return bag;
}

export function framesIn(bag: Uint8Array): Uint8Array[] {
  const frames: Uint8Array[] = [];
  for (let at = 0; at < bag.length;)
    frames.push(bag.subarray(at + 2, (at += 3 + (bag[at] << 8) + bag[at + 1])));
  return frames;
}
