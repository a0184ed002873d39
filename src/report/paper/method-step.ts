import type { ReferenceKey } from "./references.js";

/** A sentence of a paper's methods, without its full stop. Its citations follow it. */
export interface MethodStep {
  text: string;
  cites?: ReferenceKey[];
  /** What it draws at random. The paragraph then ends by saying how, and with which seed. */
  draws?: "randomization" | "bootstrap" | "simulation";
}

/** A step that wasn't taken is false or undefined, so that one can be written as `condition && step`. */
export type MethodSteps = (MethodStep | string | false | undefined)[];

/** Each sentence once. */
export function stepsTaken(steps: MethodSteps): MethodStep[] {
  const taken = steps.flatMap((step) => {
    if (!step) return [];
    return typeof step === "string" ? { text: step } : step;
  });
  return [...new Map(taken.map((step) => [step.text, step])).values()];
}

/** "a", "a and b", "a, b and c". */
export function inWords(items: readonly string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join("");
}
