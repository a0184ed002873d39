/** An answer that told of more runs would be too long to read. */
const MOST_RUNS = 5;

/** Joins a sentence for each of the first few runs, and points to the table for the others. */
export function runFindings(sentences: readonly string[]): string {
  const shown = sentences.slice(0, MOST_RUNS);
  if (sentences.length > MOST_RUNS) shown.push("The table has the other runs.");
  return shown.join(" ");
}
