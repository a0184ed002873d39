// A scenario simulates studies with a known truth, and each method's answer is judged against it.
// The truth is always the one that generated the study, and never an observed score.
import type { Verdict } from "../../src/analysis/shared/verdict.js";

/** What one method made of one study. */
export interface Judgement {
  method: string;
  kind: "test" | "interval" | "estimate";
  /** Whether the tool stood by an answer. A warning doesn't withdraw one: only "can't tell" does. */
  answered: boolean;
  /** Whether it made a false claim, or its interval missed the truth. */
  wrong: boolean;
  /** Where there was something true to find: whether it was found. */
  found?: boolean;
  /** How far an estimate lay above the truth, in points. */
  error?: number;
  /** A method that the tool avoids. It is shown for comparison, and not gated. */
  naive?: boolean;
}

export interface Scenario {
  section: string;
  name: string;
  study(seed: number): Promise<Judgement[]>;
  /** A costly scenario has no more studies than this. */
  mostStudies?: number;
  /** The quick calibration runs this many studies of it, enough to catch an error rate of 15%. */
  quickStudies?: number;
  /** The least share of studies in which a method must find the effect, so that refusing fails too. */
  leastPower?: Record<string, number>;
  /** How often an interval may miss, where a model's is held to less than the usual standard. */
  allowedMisses?: number;
}

export const ALPHA = 0.05;
const ROUNDING = 1e-9;

/** `claimed` is undefined where the method gave no answer. */
export function claims(method: string, claimed: boolean | undefined, isTrue: boolean): Judgement {
  return {
    method,
    kind: "test",
    answered: claimed !== undefined,
    wrong: claimed === true && !isTrue,
    found: isTrue ? claimed === true : undefined,
  };
}

/** Judges a p-value. Give undefined where the tool calls it descriptive. */
export function rejects(method: string, p: number | undefined, hasEffect = false): Judgement {
  return claims(method, p === undefined ? undefined : p <= ALPHA, hasEffect);
}

/**
 * Judges a verdict. `trueAnswers` lists those of "yes", "harm" and "ruled-out" that hold. "No evidence"
 * is never wrong.
 */
export function concludes(
  method: string,
  verdict: Verdict | undefined,
  trueAnswers: Verdict["answer"][] = [],
): Judgement {
  const answer = verdict?.answer ?? "cant-tell";
  const answered = answer !== "cant-tell";
  const isTrue = trueAnswers.includes(answer);
  return {
    method,
    kind: "test",
    answered,
    wrong: answered && answer !== "no-evidence" && !isTrue,
    found: trueAnswers.length > 0 ? isTrue : undefined,
  };
}

/** Judges an interval. Give undefined where the tool calls it descriptive. */
export function covers(
  method: string,
  interval: [number | null, number | null] | undefined,
  truth: number,
): Judgement {
  if (!interval) return { method, kind: "interval", answered: false, wrong: false };
  const [low, high] = interval;
  const wrong = truth + ROUNDING < (low ?? -Infinity) || truth - ROUNDING > (high ?? Infinity);
  return { method, kind: "interval", answered: true, wrong };
}

/** Judges an estimate by its bias. Give undefined where the tool calls it descriptive. */
export function estimates(method: string, points: number | undefined, truth: number): Judgement {
  const answered = points !== undefined;
  return { method, kind: "estimate", answered, wrong: false, error: answered ? points - truth : 0 };
}

export function naive(judgement: Judgement): Judgement {
  return { ...judgement, naive: true };
}
