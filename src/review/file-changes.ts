// How one stored file differs from the file that it should be.
import { createHash } from "node:crypto";
import { pdfContent } from "../io/pdf-content.js";
import { pngContent } from "../io/png-content.js";
import { count } from "../model/text.js";
import { shortHash } from "./canonical.js";
import type { Change } from "./changes.js";

const SHOWN_BEFORE = 50;
const SHOWN_AFTER = 30;

/** Line ends, the layout of JSON and compression mean nothing. `source` ends "… is not what". */
export function fileChange(
  name: string,
  found: Buffer,
  expected: string | Uint8Array,
  source: string,
): Change | undefined {
  if (typeof expected === "string") return textChange(name, found.toString(), expected, source);
  const expectedBytes = Buffer.from(expected);
  if (found.equals(expectedBytes) || holdTheSame(name, found, expectedBytes)) return undefined;
  return {
    kind: "report",
    what: `${name} is not what ${source}.`,
    before: describeBytes(expectedBytes),
    after: describeBytes(found),
  };
}

function holdTheSame(name: string, found: Buffer, expected: Buffer): boolean {
  if (name.endsWith(".png")) return pngContent(found)?.equals(pngContent(expected)!) ?? false;
  return name.endsWith(".pdf") && pdfContent(found) === pdfContent(expected);
}

function describeBytes(bytes: Buffer): string {
  const hash = createHash("sha256").update(bytes).digest("hex");
  return `${count(bytes.length, "byte")} with the hash ${shortHash(hash)}`;
}

function textChange(
  name: string,
  foundText: string,
  expectedText: string,
  source: string,
): Change | undefined {
  const isJson = name.endsWith(".json");
  const tidy = (text: string): string => (isJson ? compactJson(plainText(text)) : plainText(text));
  const found = tidy(foundText);
  const expected = tidy(expectedText);
  if (found === expected) return undefined;

  let offset = 0;
  while (found[offset] === expected[offset]) offset++;
  const line = found.slice(0, offset).split("\n").length;
  return {
    kind: "report",
    what: `${isJson ? name : `${name}, line ${line},`} is not what ${source}.`,
    before: excerptAt(expected, offset),
    after: excerptAt(found, offset),
  };
}

/** Git and editors change line ends, the last of them and the byte order mark. */
function plainText(text: string): string {
  return text
    .replace(/^\uFEFF/, "")
    .replace(/\r{1,2}\n?/g, "\n")
    .trimEnd();
}

function compactJson(text: string): string {
  try {
    return JSON.stringify(JSON.parse(text));
  } catch {
    return text;
  }
}

function excerptAt(text: string, offset: number): string {
  const lineStart = offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
  const excerpt = text.slice(Math.max(lineStart, offset - SHOWN_BEFORE), offset + SHOWN_AFTER);
  return excerpt.split("\n")[0] || "nothing";
}
