// Tools retype ids: pandas writes 2 as 2.0, R writes 400000 as 4e+05 and the header a-b as a.b, and
// both drop the zeros of 007. A tool retypes a column at a time, so two spellings in one column are two ids.
import { distinct, groupBy } from "../../model/collections.js";
import { compareText } from "../../model/text.js";

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const INTEGER = /^[+-]?\d+$/;
/** A number as R's `make.names` leaves it: X007, X.1 for -1, and X4e.05 for 4e+05. */
const NUMBER_AS_R_NAME = /^X(\.?)(\d+(?:\.\d+)?)(?:e\.(\d+))?$/;
const FLOAT_NOTATION = /^-?(0|[1-9]\d*)([.,]0|(\.\d+)?e\+\d+)$/i;
const R_RESERVED = /^(if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA)$/;

/** How the ids of some columns fit together. A group holds spellings of what may be one id. */
export interface Joins {
  /** In each group, the spelling that is likeliest to be the original comes first. */
  joined: string[][];
  /** More than one match is possible, or one column has two of the spellings. */
  unclear: string[][];
}

/** Finds the ids that different columns spell differently. */
export function joinSpellings(columns: readonly ReadonlySet<string>[]): Joins {
  const ids = distinct(columns.flatMap((column) => [...column]));
  const joins: Joins = { joined: [], unclear: [] };
  for (const alike of groupBy(ids, likenessOf).values()) {
    if (alike.length === 1 || addJoin(alike, columns, joins)) continue;
    // R keeps the zeros of a header, so X7 and X007 can each be told from the other.
    const rest = [...groupBy(alike, asRName).values()].filter(
      (pair) => pair.length === 1 || !addJoin(pair, columns, joins),
    );
    const unjoined = rest.flat();
    if (unjoined.some((id) => unjoined.some((other) => mayBeRetyped(id, other)))) {
      joins.unclear.push(unjoined);
    }
  }
  return joins;
}

/** Returns whether the spellings could be joined. */
function addJoin(alike: string[], columns: readonly ReadonlySet<string>[], joins: Joins): boolean {
  const holders = columns.filter((column) => alike.some((id) => column.has(id)));
  // An id that every column has is joined already, but 7 remains a possible match for 7.0.
  const isSettled = (id: string): boolean =>
    holders.every((column) => column.has(id)) &&
    !alike.some((other) => other !== id && withoutFloatNotation(other) === id);
  const open = alike.filter((id) => !isSettled(id)).sort(originalFirst);
  const [original, ...copies] = open;
  if (original === undefined || copies.length === 0) return false;
  if (holders.some((column) => open.filter((id) => column.has(id)).length > 1)) return false;
  if (!copies.every((copy) => mayBeRetyped(original, copy))) return false;
  joins.joined.push(open);
  return true;
}

/** Whether a tool could have made one of two different ids from the other, or both from a third. */
export function mayBeRetyped(a: string, b: string): boolean {
  if (a === b) return false;
  if (asRName(a) === b || asRName(b) === a) return true;
  const number = numberIn(a);
  if (number === undefined || number !== numberIn(b)) return false;
  if (NUMBER_AS_R_NAME.test(a) && NUMBER_AS_R_NAME.test(b)) return false;
  // Long ids that differ in their last digits round to one number.
  return !INTEGER.test(a) || !INTEGER.test(b) || BigInt(a) === BigInt(b);
}

/** Is the same for any two ids that may be retyped forms of each other. */
export function likenessOf(id: string): string {
  const name = asRName(id);
  return String(numberIn(id) ?? numberIn(name) ?? name);
}

/** Gives 7 for 7.0 and 400000 for 4e+05, and any other id as it is. */
export function withoutFloatNotation(id: string): string {
  if (!FLOAT_NOTATION.test(id)) return id;
  const number = numberIn(id);
  return Number.isSafeInteger(number) ? String(number) : id;
}

/** Whether an id looks like a long number that was rounded, as in 1.23457E+17. */
export function mayHaveLostDigits(id: string): boolean {
  return /^\d\.\d+e\+\d\d$/i.test(id) && Number(id) >= 1e11;
}

function numberIn(id: string): number | undefined {
  const [, dot, digits, exponent = "0"] = NUMBER_AS_R_NAME.exec(id) ?? [];
  const text = digits ? `${dot && "-"}${digits}e${exponent}` : id.replace(/,0$/, "");
  return NUMBER.test(text) && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

/** What R's `make.names` makes of a header. */
function asRName(id: string): string {
  const prefixed = /^(\p{L}|\.(?!\d))/u.test(id) ? id : `X${id}`;
  const name = prefixed.replace(/[^\p{L}\p{N}._]/gu, ".");
  return R_RESERVED.test(name) ? `${name}.` : name;
}

/** Retyping makes a name that R accepts, adds the notation of a float, or drops zeros. */
function originalFirst(a: string, b: string): number {
  const isRName = (id: string): number => Number(asRName(id) === id);
  const isFloat = (id: string): number => Number(FLOAT_NOTATION.test(id));
  return (
    isRName(a) - isRName(b) || isFloat(a) - isFloat(b) || b.length - a.length || compareText(a, b)
  );
}

/** How the ids of one column were matched with those that it refers to. */
export interface Matches {
  /** The known id that each retyped one stands for. */
  meant: Map<string, string>;
  /** The known ids that an id may stand for, where it can't be told which, or whether it is another. */
  unclear: Map<string, string[]>;
}

export function matchIds(written: ReadonlySet<string>, known: ReadonlySet<string>): Matches {
  const matches: Matches = { meant: new Map(), unclear: new Map() };
  const isKnown = (id: string): boolean => known.has(id);
  if ([...written].every(isKnown)) return matches;
  const { joined, unclear } = joinSpellings([written, known]);
  for (const pair of joined)
    matches.meant.set(
      pair.find((id) => !isKnown(id))!,
      pair.find(isKnown)!,
    );
  for (const group of unclear) {
    for (const id of group.filter((spelling) => !isKnown(spelling))) {
      const fits = group.filter((other) => isKnown(other) && mayBeRetyped(id, other));
      if (fits.length > 0) matches.unclear.set(id, fits);
    }
  }
  return matches;
}
