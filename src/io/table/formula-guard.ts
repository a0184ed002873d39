// A spreadsheet runs a cell that starts with = + - or @, and a reader trims spaces and takes NA
// or None for missing. An apostrophe in front keeps such text as text, and is taken off again on reading.
import { isMissingText, SHEET_ERROR } from "./cell-words.js";

const NEEDS_GUARD = /^(?:[=+\-@\s]|(?:None|null|NULL|nan|NaN)$)/;

export function guard(text: string): string {
  return needsGuard(text) ? `'${text}` : text;
}

export function unguard(text: string): string {
  return text.startsWith("'") && needsGuard(text) ? text.slice(1) : text;
}

function needsGuard(text: string): boolean {
  const bare = text.startsWith("'") ? text.replace(/^'+/, "") : text;
  return bare !== "" && (NEEDS_GUARD.test(bare) || isMissingText(bare) || SHEET_ERROR.test(bare));
}
