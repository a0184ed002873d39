// What one of our PDFs holds, apart from its compression, which depends on the machine's zlib.
import { inflateWhole } from "./inflate.js";

/** The end of a stream's dictionary, from its length on, as PDFKit writes it. */
const STREAM_START = /\/Length (\d+)\n([^>]{0,200})>>\nstream\n/g;
const LANDMARK = /^(\d+ 0 obj|xref)$/gm;
const OFFSET = /^\d{10}(?= 00000 n)|(?<=^startxref\n)\d+/gm;

/**
 * The file with its streams inflated, and with each offset replaced by what it points at. Undefined
 * if a stream can't be inflated.
 */
export function pdfContent(pdf: Buffer): string | undefined {
  const text = pdf.toString("latin1");
  const landmarks = new Map<number, string>();
  const parts: string[] = [];
  let position = 0;
  const takeUpTo = (end: number): string => {
    const part = text.slice(position, end);
    for (const match of part.matchAll(LANDMARK)) landmarks.set(position + match.index, match[0]);
    return part;
  };

  for (const match of text.matchAll(STREAM_START)) {
    if (match.index < position) continue;
    const [opening, length, otherKeys] = match;
    const start = match.index + opening.length;
    const stream = pdf.subarray(start, start + Number(length));
    const content = otherKeys!.includes("/FlateDecode") ? inflateWhole(stream) : stream;
    if (!content) return undefined;
    parts.push(takeUpTo(match.index), otherKeys!, content.toString("latin1"));
    position = start + stream.length;
  }
  const end = takeUpTo(text.length);
  parts.push(end.replace(OFFSET, (offset) => landmarks.get(Number(offset)) ?? "nothing"));
  return JSON.stringify(parts);
}
