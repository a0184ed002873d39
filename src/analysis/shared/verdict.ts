// The rule of verdicts: yes or no only where the method holds its level for data like this.

/**
 * `harm` is a significant change for the worse. `ruled-out` says that an effect as large as the
 * plan's margin is excluded. `cant-tell` says that no method here can be trusted on this data.
 */
export type Answer = "yes" | "harm" | "no-evidence" | "ruled-out" | "cant-tell";

/** What stands in the way of a verdict, and what would remove it. Both are whole sentences. */
export interface Obstacle {
  because: string;
  remedy: string;
}

/** The answer to a question. Programs should read this, and not a p-value. */
export interface Verdict extends Partial<Obstacle> {
  answer: Answer;
}

export function cantTell(obstacle: Obstacle): Verdict {
  return { answer: "cant-tell", ...obstacle };
}

/** The remedy of several questions, where children had to pass a check that left no scores. */
export const TURN_CHECK_OFF =
  "Run the loop with the check off, so that every child is evaluated. In Darwinian Evolver, " +
  "leave out --verify_mutations.";
