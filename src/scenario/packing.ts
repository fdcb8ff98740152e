import { BadInput } from './problem';
import { MAX_SCENARIO_BYTES, SIZE_LIMIT } from './readable';

/** Deflates text, and spells the bytes in base64url. */
export async function pack(text: string): Promise<string> {
  const deflated = new Blob([text]).stream().pipeThrough(new CompressionStream('deflate-raw'));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
  return btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** The JSON value that was packed. It stops inflating as soon as the size limit is passed. */
export async function unpack(packed: string): Promise<unknown> {
  let size = 0;
  const limited = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller): void {
      size += chunk.length;
      if (size > MAX_SCENARIO_BYTES) controller.error(new Error('too large'));
      else controller.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(packed.replaceAll('-', '+').replaceAll('_', '/')), (letter) =>
      letter.charCodeAt(0),
    );
    return await new Response(
      inSlices(bytes).pipeThrough(new DecompressionStream('deflate-raw')).pipeThrough(limited),
    ).json();
  } catch {
    if (size > MAX_SCENARIO_BYTES) throw new BadInput(`This link unpacks to more than ${SIZE_LIMIT}.`);
    throw new BadInput(
      'This link is damaged: its scenario cannot be unpacked. It may have been cut short when it was copied.',
    );
  }
}

/** A browser inflates each chunk whole, so only small chunks let the limit act in time. */
function inSlices(bytes: Uint8Array<ArrayBuffer>): ReadableStream<Uint8Array<ArrayBuffer>> {
  let offset = 0;
  return new ReadableStream({
    pull(controller): void {
      if (offset >= bytes.length) controller.close();
      else controller.enqueue(bytes.subarray(offset, (offset += 4096)));
    },
  });
}
