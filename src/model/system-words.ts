/** A noun's singular and plural. */
export type Noun = [one: string, many: string];

/** What a system calls the things in its logs. A report speaks of its runs in these words. */
export interface SystemWords {
  /** One try at improving an agent. */
  attempt: Noun;
  /** What an attempt makes. */
  child: Noun;
  /** Said of a child that was evaluated and counts. The tables that we read call this `viable`. */
  working: string;
}

export const PLAIN_WORDS: SystemWords = {
  attempt: ["attempt", "attempts"],
  child: ["child", "children"],
  working: "working",
};

/** The words that all these runs share. Runs of different systems get the plain ones. */
export function wordsOf(runs: readonly { words?: SystemWords }[]): SystemWords {
  const first = runs[0]?.words;
  const areAlike = runs.every(({ words }) => JSON.stringify(words) === JSON.stringify(first));
  return first && areAlike ? first : PLAIN_WORDS;
}

/** "working child", or "accepted candidate". */
export function workingChild({ working, child: [one, many] }: SystemWords): Noun {
  return [`${working} ${one}`, `${working} ${many}`];
}

/** "a child", or "an organism". */
export function withArticle(noun: string): string {
  return `${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`;
}
