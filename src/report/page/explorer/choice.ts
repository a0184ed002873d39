// What the reader has chosen. It is kept in the address's query, so links to sections leave it alone.

/** `of` is the run of the chosen agent, and `run` the filter. An attempt without a child goes by its number. */
const KEYS = [
  "run",
  "target",
  "outcome",
  "search",
  "sort",
  "of",
  "agent",
  "attempt",
  "task",
  "split",
] as const;
const FACTOR_PREFIX = "where.";

export type Choice = Partial<Record<(typeof KEYS)[number], string>> & {
  /** The level that each factor must have. */
  levels: ReadonlyMap<string, string>;
};

/** A run of small steps, such as keys typed, makes one entry in the history. */
export type Gesture = "typing" | "stepping";

export type Choose = (change: Partial<Choice>, gesture?: Gesture) => void;

export const NO_AGENT = { of: undefined, agent: undefined, attempt: undefined };

export function choiceInAddress(): Choice {
  const query = new URLSearchParams(location.search);
  const levels = [...query]
    .filter(([key]) => key.startsWith(FACTOR_PREFIX))
    .map(([key, level]) => [key.slice(FACTOR_PREFIX.length), level] as const);
  const choice: Choice = { levels: new Map(levels) };
  for (const key of KEYS) choice[key] = query.get(key) ?? undefined;
  return choice;
}

/** The address then opens at the explorer. What else its query holds is kept. */
export function recordInAddress(choice: Choice, replaces: boolean): void {
  const url = new URL(location.href);
  const query = url.searchParams;
  for (const key of [...query.keys()]) {
    if (key.startsWith(FACTOR_PREFIX)) query.delete(key);
  }
  for (const key of KEYS) {
    query.delete(key);
    if (choice[key]) query.set(key, choice[key]);
  }
  for (const [factor, level] of choice.levels) query.set(FACTOR_PREFIX + factor, level);
  url.hash = "explorer";
  if (url.href === location.href) return;
  try {
    history[replaces ? "replaceState" : "pushState"](null, "", url);
  } catch (error) {
    // A page in a notebook's frame has no address to change, and works without one.
    if (!(error instanceof DOMException && error.name === "SecurityError")) throw error;
  }
}
