// This is apart from source.ts, whose types reach the library's users, who may not have Node's.
import { withinLimit, type Source } from "./source.js";

export async function readBytes(source: Source, path: string): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  await source.read([path], async (_, bytes) => {
    for await (const chunk of withinLimit(bytes, source.label(path))) chunks.push(chunk);
  });
  return Buffer.concat(chunks);
}
