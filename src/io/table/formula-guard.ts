// A spreadsheet runs a cell that starts with = + - or @, and a reader trims spaces and takes NA
// or None for missing. An apostrophe in front keeps such text as text, and is taken off again on reading.
const NEEDS_GUARD = /^'*(?:[=+\-@\s]|(?:NA|None|null|NULL|nan|NaN)$)/;

export function guard(text: string): string {
  return NEEDS_GUARD.test(text) ? `'${text}` : text;
}

export function unguard(text: string): string {
  return text.startsWith("'") && NEEDS_GUARD.test(text) ? text.slice(1) : text;
}
