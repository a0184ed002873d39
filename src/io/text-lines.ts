import { checkLimit, LIMITS } from "../model/limits.js";
import type { Bytes, Source } from "./source.js";

const LINE_FEED = 10;

/** Counting a table's lines is far quicker than reading them, so one with too many is refused at once. */
export async function checkLines(source: Source, path: string, { size }: Bytes): Promise<void> {
  if (!size || size() < 2 * LIMITS.rows.most) return;
  await source.read([path], async (_, bytes) => {
    let lines = -1;
    for await (const chunk of bytes) {
      lines += countLines(chunk);
      checkLimit("rows", lines, source.label(path));
    }
  });
}

function countLines(chunk: Uint8Array): number {
  let lines = 0;
  for (let i = 0; i < chunk.length; i++) lines += Number(chunk[i] === LINE_FEED);
  return lines;
}
