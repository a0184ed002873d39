/** Compares by code unit, so that the order is the same in every locale. */
export function compareText(a: string, b: string): number {
  if (a < b) return -1;
  return a > b ? 1 : 0;
}

/** Compares as people count: `run2` comes before `run10`. */
export function compareNaturally(a: string, b: string): number {
  const padded = (text: string): string =>
    text.replace(/\d+/g, (digits) => digits.padStart(20, "0"));
  return compareText(padded(a), padded(b)) || compareText(a, b);
}

/** `count(1, "run")` is "1 run"; `count(2, "child", "children")` is "2 children". */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount} ${amount === 1 ? singular : plural}`;
}

/** Lists the first few items, as in "a, b, c and 4 more". */
export function listOf(items: readonly string[], most = 5): string {
  const shown = items.slice(0, most).join(", ");
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}

/** The items of a list that is joined by commas, without the spaces around them. */
export function splitAtCommas(list: string | undefined): string[] {
  return list?.split(",").map((item) => item.trim()) ?? [];
}

/** A user's value inside a message: quoted, on one line, and not too long. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 77)}...` : text);
}

/** The known word that `word` is most likely a slip for, if any is close. */
export function nearest(word: string, known: Iterable<string>): string | undefined {
  const mostEdits = Math.min(2, Math.ceil(word.length / 3));
  let best: string | undefined;
  let bestDistance = mostEdits + 1;
  for (const candidate of known) {
    if (Math.abs(candidate.length - word.length) >= bestDistance) continue;
    const distance = editDistance(word.toLowerCase(), candidate.toLowerCase());
    if (distance < bestDistance) {
      best = candidate;
      bestDistance = distance;
    }
  }
  return best;
}

/** The cure for a word that isn't one of `known`. */
export function suggest(word: string, known: readonly string[]): string {
  const guess = nearest(word, known);
  if (guess !== undefined) return `Did you mean ${quote(guess)}?`;
  return known.length > 0 ? `Use one of: ${listOf(known, 12)}.` : "There are none: remove it.";
}

/** Levenshtein's distance. Only the last row of its table is kept. */
function editDistance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const substitution = above[j - 1]! + (a[i - 1] === b[j - 1] ? 0 : 1);
      row[j] = Math.min(substitution, above[j]! + 1, row[j - 1]! + 1);
    }
    above = row;
  }
  return above[b.length]!;
}

/** Factors' levels in words: "scope = whole, feedback = shown or none". */
export function describeLevels(levels: Record<string, unknown>): string {
  return Object.entries(levels)
    .map(([key, level]) => `${key} = ${[level].flat().join(" or ")}`)
    .join(", ");
}

/** Names a group under a scoring, as in "planted, instance (strict)". All the data has an empty name. */
export function sliceLabel({
  group,
  scoring,
}: {
  group: Record<string, string>;
  scoring?: string;
}): string {
  const levels = Object.values(group).join(", ");
  if (!scoring) return levels;
  return levels ? `${levels} (${scoring})` : scoring;
}

/** A plan's value in words: "scope = whole; feedback = shown, none". */
export function describeValue(value: unknown, isNested = false): string {
  if (value === undefined) return "none";
  if (typeof value !== "object" || value === null) return `${value as string}`;
  if (Array.isArray(value)) return value.map((item) => describeValue(item, true)).join(", ");
  const text = Object.entries(value)
    .map(([key, inner]) => `${key} = ${describeValue(inner, true)}`)
    .join("; ");
  return isNested ? `(${text})` : text;
}
