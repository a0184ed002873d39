// Apart from source.ts, which the library's types reach: users need not have Node's types.
import { sizeGuard, type Source } from "./source.js";

export async function readBytes(source: Source, path: string): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  await source.read([path], async (_, bytes) => {
    const guard = sizeGuard(bytes, source.label(path));
    for await (const chunk of bytes) {
      guard(chunk);
      chunks.push(chunk);
    }
  });
  return Buffer.concat(chunks);
}
