import { checkLimit, LIMITS } from "../model/limits.js";
import type { Bytes, Source } from "./source.js";

const LINE_FEED = 10;

/** Counting a table's lines is far quicker than reading them, so one with too many is refused at once. */
export async function checkLines(source: Source, path: string, { size }: Bytes): Promise<void> {
  // A row takes at least two bytes, so a smaller file can't have too many.
  if (size && size() < 2 * LIMITS.rows.most) return;
  await source.read([path], async (_, bytes) => {
    // The header's line is no row.
    let rows = -1;
    for await (const chunk of bytes) {
      rows += countLines(chunk);
      checkLimit("rows", rows, source.label(path));
    }
  });
}

function countLines(chunk: Uint8Array): number {
  let lines = 0;
  for (let i = 0; i < chunk.length; i++) lines += Number(chunk[i] === LINE_FEED);
  return lines;
}
