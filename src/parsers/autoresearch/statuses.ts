import { InputError } from "../../model/problems.js";
import { quote } from "../../model/text.js";
import type { Status } from "./experiment.js";

/** Only words with one possible meaning are here: `ok` or `pass` doesn't say whether an edit stayed. */
const WORDS: Record<Status, string[]> = {
  keep: ["keep", "kept", "accept", "accepted", "baseline"],
  discard: ["discard", "discarded", "reject", "rejected", "revert", "reverted"],
  crash: ["crash", "crashed", "error", "timeout", "oom"],
  unsound: ["checks_failed"],
};

const STATUS_BY_WORD = new Map(
  Object.entries(WORDS).flatMap(([status, words]) => words.map((word) => [word, status as Status])),
);

export function statusOf(word: string | undefined): Status | undefined {
  return STATUS_BY_WORD.get(word?.trim().toLowerCase() ?? "");
}

/** Whether a word marks a table as autoresearch's. Any program may write `accepted` or `error`. */
export function isTelltale(word: string): boolean {
  return /^(keep|kept|discard|discarded)$/i.test(word);
}

export function unknownStatus(place: string, word: string | undefined): InputError {
  // Anything longer may be a description, which no message shows.
  const isWord = word !== undefined && /^\S{1,24}$/.test(word);
  return new InputError(
    place,
    isWord ? `the status ${quote(word)} is not known.` : "no status is where one should be.",
    "In a copy of the file, write keep if the next experiment built on this one, discard if it " +
      "was undone, or crash if it gave no score. Delete a line that is no experiment.",
  );
}
