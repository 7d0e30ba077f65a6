// The parts of these globals that are used. Browsers and Node both have them, but `shared` has neither's types.
interface Stream {
  pipeThrough(transform: object): Stream;
  getReader(): { read(): Promise<{ value?: Uint8Array }>; cancel(): Promise<void> };
}
declare const Blob: new (parts: Uint8Array[]) => { stream(): Stream };
declare const Response: new (body: Stream) => { arrayBuffer(): Promise<ArrayBuffer> };
declare const CompressionStream: new (format: 'deflate') => object;
declare const DecompressionStream: typeof CompressionStream;

export async function deflate(bytes: Uint8Array): Promise<Uint8Array> {
  const stream = new Blob([bytes]).stream().pipeThrough(new CompressionStream('deflate'));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Null unless it inflates to exactly `size` bytes. It stops reading as soon as there are more. */
export async function inflate(bytes: Uint8Array, size: number): Promise<Uint8Array | null> {
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')).getReader();
  const inflated = new Uint8Array(size);
  try {
    for (let at = 0; ;) {
      const { value } = await reader.read();
      if (!value) return at === size ? inflated : null;
      if (at + value.length > size) return await reader.cancel().then(() => null);
      inflated.set(value, at);
      at += value.length;
    }
  } catch {
    return null;
  }
}
