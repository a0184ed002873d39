// Bytes to text, by the standard TextDecoder, which can refuse a byte instead of replacing it.
// It has to be told the encoding. Libraries that guess one from letter frequencies take a table
// with a single accent for Japanese, and don't know UTF-16 without a byte-order mark.
import type { Limit } from "../model/limits.js";
import { InputError, type Warn } from "../model/problems.js";
import { withinLimit, type Bytes, type Source } from "./source.js";

type Decoder = InstanceType<typeof TextDecoder>;

const STRICT = { fatal: true, ignoreBOM: true };
const NO_BYTES: Uint8Array = new Uint8Array();
const LONGEST_CHARACTER = 4;
const BEYOND_ASCII = /[\x80-\uffff]/;

/** TextDecoder turns the five bytes that Windows-1252 leaves unassigned into these controls. */
const UNASSIGNED = /[\x81\x8d\x8f\x90\x9d]/;

/** Streams a file that is in UTF-8 or UTF-16, marked or not, or in Windows-1252. */
export async function* decode(bytes: Bytes, label: string, warn: Warn): AsyncGenerator<string> {
  let decoder: Decoder | undefined;
  let unread = NO_BYTES;
  let atStart = true;
  for await (const chunk of thenEnd(bytes)) {
    const more = chunk !== undefined;
    if (more) unread = unread.length === 0 ? chunk : Uint8Array.from([...unread, ...chunk]);
    if (!decoder) {
      const encoding = encodingOf(unread, atStart, more);
      if (encoding === undefined) continue;
      if (encoding === "windows-1252") warnOfWindows1252(label, warn);
      if (encoding !== "ascii") decoder = new TextDecoder(encoding, STRICT);
    }
    const text = decoder ? textOf(unread, decoder, more, label) : new TextDecoder().decode(unread);
    yield atStart ? text.replace(/^\uFEFF+/, "") : text;
    unread = NO_BYTES;
    atStart = false;
  }
}

export async function readText(
  bytes: Bytes,
  label: string,
  warn: Warn,
  limit?: Limit,
): Promise<string> {
  let text = "";
  for await (const part of decode(withinLimit(bytes, label, limit), label, warn)) text += part;
  return text;
}

export async function readTextFile(source: Source, path: string, warn: Warn): Promise<string> {
  let text = "";
  await source.read([path], async (_, bytes) => {
    text = await readText(bytes, source.label(path), warn);
  });
  return text;
}

async function* thenEnd(bytes: Bytes): AsyncGenerator<Uint8Array | undefined> {
  yield* bytes;
  yield undefined;
}

/**
 * A file's first two bytes tell UTF-16, by a mark or a zero. Otherwise its first character beyond
 * ASCII decides, however late that comes. Undefined if it takes more bytes to tell.
 */
function encodingOf(bytes: Uint8Array, atStart: boolean, more: boolean): string | undefined {
  if (atStart && more && bytes.length < LONGEST_CHARACTER) return undefined;
  if (atStart && bytes.length >= 2) {
    const [first, second] = bytes;
    if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
    if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return "utf-16be";
  }
  // Up to the first character beyond ASCII, a character's index is also its byte's.
  const start = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes).search(BEYOND_ASCII);
  if (start < 0) return "ascii";
  if (more && bytes.length - start < LONGEST_CHARACTER) return undefined;
  // A capital or ß before a dash or a curly quote, as in "Fuß–", is by chance valid UTF-8 too.
  const isAmbiguous = bytes[start]! >= 0xc4 && bytes[start]! <= 0xdf;
  const samples = isAmbiguous
    ? [bytes]
    : [2, 3, 4].map((length) => bytes.subarray(start, start + length));
  return samples.some((sample) => isUtf8(sample, isAmbiguous && more)) ? "utf-8" : "windows-1252";
}

function isUtf8(bytes: Uint8Array, mayBeCutOff: boolean): boolean {
  try {
    new TextDecoder("utf-8", STRICT).decode(bytes, { stream: mayBeCutOff });
    return true;
  } catch {
    return false;
  }
}

function textOf(bytes: Uint8Array, decoder: Decoder, more: boolean, label: string): string {
  const isWindows1252 = decoder.encoding === "windows-1252";
  let text: string;
  try {
    // Unless it is streaming, Node 20 reads Windows-1252 as Latin-1, which has no € or curly quotes.
    text = decoder.decode(bytes, { stream: more || isWindows1252 });
  } catch {
    throw new InputError(
      label,
      `it starts as ${decoder.encoding.toUpperCase()}, but is cut off or goes on in another encoding.`,
      "Save it again as UTF-8.",
    );
  }
  // A file with zeros in it is no text at all, and its reader can better say what it should be.
  if (isWindows1252 && UNASSIGNED.test(text) && !text.includes("\0")) {
    throw new InputError(
      label,
      "it is not in UTF-8, UTF-16 or Windows-1252.",
      "Save it again as UTF-8.",
    );
  }
  return text;
}

function warnOfWindows1252(label: string, warn: Warn): void {
  warn(
    "encoding-assumed",
    "The text is not UTF-8, so it was read as Windows-1252. If accented names look wrong, " +
      "save it as UTF-8.",
    label,
  );
}
