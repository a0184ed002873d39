// What a size from a pilot is for, where the pilot's own answer doesn't come from the test that is sized.
import type { DirectednessResult } from "../directedness/directedness-result.js";

const NO_VERDICT = "The pilot gets no verdict, and more of the same design may get none either.";

const GRADED =
  "The pilot's scores are graded, so a verdict would come from them. This is for the pass/fail " +
  "test, which can need a very different size.";

const BY_MINIBATCHES =
  "This is for the test that conditions on acceptance, which isn't exact for the pilot. The " +
  "pilot's verdict comes from another test, whose power is not computed.";

const SHARED_DRAWS =
  "The pilot's revisions share draws of targets. This is for a study that draws afresh for each revision.";

export function directednessCautions(pilot: DirectednessResult): string[] {
  const { verdict, interpretation, scores, sharedDraws } = pilot;
  const cautions: string[] = [];
  // A pilot that is only too small for a verdict is what this command is for.
  if (interpretation === "descriptive") {
    const isWithheld = verdict?.answer === "cant-tell";
    cautions.push(
      isWithheld ? `${NO_VERDICT} ${verdict.because} ${verdict.remedy}` : BY_MINIBATCHES,
    );
  }
  if (scores) cautions.push(GRADED);
  if (sharedDraws) cautions.push(SHARED_DRAWS);
  return cautions;
}

/** Whether these cautions say that the test which was sized gives the pilot no verdict. */
export function sizesAnotherTest(cautions: readonly string[]): boolean {
  return cautions.some((caution) =>
    [NO_VERDICT, GRADED, BY_MINIBATCHES].some((start) => caution.startsWith(start)),
  );
}

export function gradedContrastCaution(gradedMeasure: string): string {
  return (
    "The pilot's scores are graded, and this is for a count of passes, which misses any change " +
    `that crosses no threshold. The measure ${gradedMeasure} doesn't.`
  );
}
