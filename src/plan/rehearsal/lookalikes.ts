// Finds the words of a plan that may be slips for one another.
import { groupBy } from "../../model/collections.js";
import { quote } from "../../model/text.js";
import type { Mention } from "./mentions.js";

/** Words this long may differ by two slips. Shorter ones that do are usually two words. */
const LONG_WORD = 10;
const SHORTEST_WORD = 3;

/** A number, a letter that stands alone, or a capital at the end of a word, as in modelA. */
const MARK_IN_SERIES = /\d+|(?<!\p{L})\p{L}(?!\p{L})|(?<=\p{Ll})\p{Lu}$/gu;

/** Whether one is likely a slip for the other. Members of a series, as rule-1 and rule-2, are not. */
export function lookAlike(first: string, second: string): boolean {
  if (first === second) return false;
  if (lettersOf(first) === lettersOf(second) && !differInNumbers(first, second)) return true;
  if (areInSeries(first, second)) return false;
  const shorter = Math.min(first.length, second.length);
  if (shorter < SHORTEST_WORD) return false;
  return slipsBetween(lettersOf(first), lettersOf(second)) <= (shorter >= LONG_WORD ? 2 : 1);
}

/**
 * A sentence for each word that looks like another of its sort. `knownLike` gives the words that are
 * right whatever the plan says; of two others, the rarer is taken for the slip.
 */
export function lookalikesIn(
  mentions: readonly Mention[],
  knownLike: (mention: Mention) => readonly string[],
): string[] {
  const sorts = groupBy(mentions, sortOf).values();
  return [...sorts].flatMap((sort) => {
    const known = knownLike(sort[0]!);
    const uses = [...groupBy(sort, ({ word }) => word).values()]
      .filter(([first]) => !known.includes(first!.word))
      .sort((a, b) => b.length - a.length);
    return uses.flatMap(([mention], index) => {
      const { word, place } = mention!;
      const doubt = `${place}: the ${sortOf(mention!)} ${quote(word)} looks like`;
      const meant = known.find((other) => lookAlike(word, other));
      if (meant !== undefined) return `${doubt} a slip for ${quote(meant)}.`;
      const [twin] = uses.slice(0, index).find(([other]) => lookAlike(word, other!.word)) ?? [];
      return twin ? `${doubt} ${quote(twin.word)}, at ${twin.place}. One may be a slip.` : [];
    });
  });
}

function sortOf({ what, of }: Mention): string {
  return what === "level" ? `${of} level` : what;
}

function lettersOf(word: string): string {
  return word.toLowerCase().replace(/[\s_-]/g, "");
}

function differInNumbers(first: string, second: string): boolean {
  return String(first.match(/\d+/g)) !== String(second.match(/\d+/g));
}

/** Whether they differ only in their numbers, or in letters that stand alone. */
function areInSeries(first: string, second: string): boolean {
  const stemOf = (word: string): string => lettersOf(word.replace(MARK_IN_SERIES, ""));
  return stemOf(first) === stemOf(second);
}

/** The edit distance in which swapping two neighbours is one slip. */
function slipsBetween(a: string, b: string): number {
  const table = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const above = table[i - 1]!;
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const substitution = above[j - 1]! + Number(a[i - 1] !== b[j - 1]);
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const swap = isSwap ? table[i - 2]![j - 2]! + 1 : Infinity;
      row.push(Math.min(substitution, swap, above[j]! + 1, row[j - 1]! + 1));
    }
    table.push(row);
  }
  return table[a.length]![b.length]!;
}
