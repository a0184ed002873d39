import { isAscii, isUtf8 } from "node:buffer";
import type { Limit } from "../model/limits.js";
import { InputError, type Warn } from "../model/problems.js";
import { sizeGuard, type Bytes } from "./source.js";

/** Bytes 0x80–0x9F of Windows-1252. Node 20's TextDecoder reads them as Latin-1 controls. */
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "windows-1252";

/** Decodes a file as people save it: UTF-8 or UTF-16, marked or not, or Windows-1252. */
class Decoder {
  private encoding: Encoding | undefined;
  private rest: Buffer = Buffer.alloc(0);
  private atStart = true;

  constructor(
    private readonly label: string,
    private readonly warn: Warn,
  ) {}

  write(chunk: Uint8Array): string {
    const bytes = Buffer.concat([this.rest, chunk]);
    if (this.atStart && bytes.length >= 2) this.encoding ??= utf16Order(bytes);
    const end = bytes.length < 2 ? 0 : wholeCharacters(bytes, this.encoding);
    this.rest = bytes.subarray(end);
    return this.convert(bytes.subarray(0, end));
  }

  end(): string {
    return this.convert(this.rest);
  }

  private convert(bytes: Buffer): string {
    if (bytes.length === 0) return "";
    const first = this.atStart;
    this.atStart = false;
    // Until a byte beyond ASCII shows up, UTF-8 and Windows-1252 are the same.
    if (!this.encoding && isAscii(bytes)) return bytes.toString("latin1");
    if (!this.encoding && !isUtf8(bytes)) {
      this.encoding = "windows-1252";
      this.warn(
        "encoding-assumed",
        `${this.label} is not UTF-8, so it was read as Windows-1252. ` +
          "If accented names look wrong, save it as UTF-8.",
      );
    }
    const text = toText(bytes, (this.encoding ??= "utf-8"), this.label);
    return first ? text.replace(/^\uFEFF+/, "") : text;
  }
}

export async function* decode(bytes: Bytes, label: string, warn: Warn): AsyncGenerator<string> {
  const decoder = new Decoder(label, warn);
  for await (const chunk of bytes) yield decoder.write(chunk);
  yield decoder.end();
}

export async function readText(
  bytes: Bytes,
  label: string,
  warn: Warn,
  limit?: Limit,
): Promise<string> {
  const decoder = new Decoder(label, warn);
  let text = "";
  const guard = sizeGuard(bytes, label, limit);
  for await (const chunk of bytes) {
    guard(chunk);
    text += decoder.write(chunk);
  }
  return text + decoder.end();
}

function utf16Order([first, second]: Buffer): Encoding | undefined {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return "utf-16be";
  return undefined;
}

/** How many bytes can be decoded now, leaving a character that the next chunk may finish. */
function wholeCharacters(bytes: Buffer, encoding: Encoding | undefined): number {
  if (encoding?.startsWith("utf-16")) return bytes.length - (bytes.length % 2);
  for (let end = bytes.length - 1; end >= Math.max(0, bytes.length - 4); end--) {
    if (bytes[end]! < 0x80) break;
    if (bytes[end]! >= 0xc0) return end;
  }
  return bytes.length;
}

function toText(bytes: Buffer, encoding: Encoding, label: string): string {
  if (encoding === "windows-1252") {
    const latin1 = bytes.toString("latin1");
    return latin1.replace(/[\x80-\x9f]/g, (byte) => WINDOWS_1252[byte.charCodeAt(0) - 0x80]!);
  }
  if (encoding === "utf-8" ? !isUtf8(bytes) : bytes.length % 2 === 1) {
    throw new InputError(
      label,
      `it starts as ${encoding.toUpperCase()}, but is cut off or goes on in another encoding.`,
      "Save it again as UTF-8.",
    );
  }
  if (encoding === "utf-8") return bytes.toString("utf8");
  return (encoding === "utf-16be" ? Buffer.from(bytes).swap16() : bytes).toString("utf16le");
}
