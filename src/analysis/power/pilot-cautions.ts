// What a size from a pilot is for, where the pilot's own answer doesn't come from the test that is sized.
import type { Interpretation } from "../shared/interpretation.js";
import type { Verdict } from "../shared/verdict.js";

/** The parts of a pilot's result that say what its answer rests on. */
export interface PilotReading {
  interpretation?: Interpretation;
  verdict?: Verdict;
}

interface DirectednessReading extends PilotReading {
  screening?: { exact: boolean };
  scores?: object;
  sharedDraws?: unknown;
}

const NO_VERDICT = "The pilot gets no verdict, and more of the same design may get none either.";

const GRADED =
  "The pilot's scores are graded, and its verdict comes from them. This is for the pass/fail " +
  "test, which can need a very different size.";

const BY_MINIBATCHES =
  "This is for the test that conditions on acceptance, which isn't exact for the pilot. The " +
  "pilot's verdict comes from another test, whose power is not computed.";

const SHARED_DRAWS =
  "The pilot's revisions share draws of targets. This is for a study that draws afresh for each revision.";

export function directednessCautions(pilot: DirectednessReading): string[] {
  const cautions = verdictCautions(pilot);
  const hasVerdict = cautions.length === 0;
  if (hasVerdict && pilot.screening?.exact === false) cautions.push(BY_MINIBATCHES);
  if (pilot.scores !== undefined) cautions.push(GRADED);
  if (pilot.sharedDraws !== undefined) cautions.push(SHARED_DRAWS);
  return cautions;
}

export function verdictCautions({ verdict }: PilotReading): string[] {
  if (verdict?.answer !== "cant-tell") return [];
  return [`${NO_VERDICT} ${verdict.because} ${verdict.remedy}`];
}
