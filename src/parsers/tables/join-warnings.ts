import type { Warn } from "../../model/problems.js";
import { listOf, quote } from "../../model/text.js";
import { mayHaveLostDigits } from "./spellings.js";

export const KEEP_IDS_AS_TEXT =
  'Write the tables again with ids as text: dtype=str in pandas, or colClasses = "character" and ' +
  "check.names = FALSE in R.";

/** `meant` gives the id that each retyped one was read as. */
export function warnOfJoined(
  meant: Iterable<readonly [string, string]>,
  place: string,
  warn: Warn,
): void {
  const phrases = [...meant].map(([written, id]) => `${quote(written)} as ${quote(id)}`);
  if (phrases.length === 0) return;
  warn(
    "ids-retyped",
    "Some ids seem to have been retyped by a tool, and each was read as the only id that fits. " +
      "Spell each id alike in all tables.",
    `${place} (${listOf(phrases, 3)})`,
  );
}

/** `fits` gives the ids that each unjoined one may stand for. */
export function warnOfUnclear(
  fits: Iterable<readonly [string, readonly string[]]>,
  place: string,
  warn: Warn,
): void {
  const phrases = [...fits].map(([id, others]) => `${quote(id)} may be ${anyOf(others)}`);
  if (phrases.length === 0) return;
  warn(
    "ids-ambiguous",
    "Some ids may have been retyped by a tool, but were not joined, since they could mean more " +
      `than one thing. ${KEEP_IDS_AS_TEXT}`,
    `${place} (${listOf(phrases, 3)})`,
  );
}

/** Names the cause where ids that joined nothing look like rounded numbers. */
export function warnOfLostDigits(unjoined: Iterable<string>, place: string, warn: Warn): void {
  const rounded = [...unjoined].filter(mayHaveLostDigits);
  if (rounded.length === 0) return;
  warn(
    "ids-ambiguous",
    "Some ids look like long numbers that a tool has rounded, so they can't be joined. " +
      KEEP_IDS_AS_TEXT,
    `${place} (${listOf(rounded.map(quote), 3)})`,
  );
}

export function anyOf(ids: readonly string[]): string {
  return ids.slice(0, 3).map(quote).join(" or ");
}
