// Decides which format reads a file or a folder.
import type { Hashes } from "../io/hashed-source.js";
import type { Source } from "../io/source.js";
import type { Detection, Format } from "./format.js";
import type { Entry } from "./walk.js";

/** The formats at hand for one input. */
export interface FormatChoice {
  known: readonly Format[];
  /** Those that may read the input, in order of precedence. */
  tried: readonly Format[];
}

export interface Claim extends Detection {
  format: Format;
}

/** All the formats are tried, unless the user named one. */
export function chooseFormats(known: readonly Format[], named?: string): FormatChoice {
  const tried: Format[] = [];
  for (const format of known) {
    if (named !== undefined && format.name !== named) continue;
    const rival = tried.findIndex(({ name }) => name === format.triedBefore);
    tried.splice(rival < 0 ? tried.length : rival, 0, format);
  }
  return { known, tried };
}

export async function firstClaim(
  at: Entry,
  source: Source,
  { tried }: FormatChoice,
  hashes?: Hashes,
): Promise<Claim | undefined> {
  let lastResort: Claim | undefined;
  for (const format of tried) {
    const detection = format.detect(at, source);
    if (!detection || !(await isConfirmed(format, at, source, hashes))) continue;
    if (!detection.lastResort) return { ...detection, format };
    lastResort ??= { ...detection, format };
  }
  return lastResort;
}

/** A look at another program's file must not make it part of the data that a lock covers. */
async function isConfirmed(
  format: Format,
  at: Entry,
  source: Source,
  hashes?: Hashes,
): Promise<boolean> {
  if (!format.confirm) return true;
  const file = source.label(at.path);
  const wasRead = hashes?.has(file);
  const isOurs = await format.confirm(at, source);
  if (!isOurs && !wasRead) hashes?.delete(file);
  return isOurs;
}
