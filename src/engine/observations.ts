import { InputError } from "../model/problems.js";
import type { FullRun, Revision } from "../model/run.js";
import { quote } from "../model/text.js";
import type { Selector } from "./filter.js";
import type { Grader } from "./grader.js";
import type { Scorebook } from "./scorebook.js";
import type { Subject } from "./subject.js";

/** An attempt whose outcomes are known, so that it can be measured. */
export interface Observation {
  run: FullRun;
  revision: Revision;
  grader: Grader;
  scorebook: Scorebook;
}

/** The selected attempts of every run. It refuses a run that is only counts. */
export function observationsOf(
  subjects: readonly Subject[],
  selects: Selector,
  place: string,
): Observation[] {
  return subjects.flatMap(({ run: { name }, grader, scorebook }) => {
    if (!grader || !scorebook) {
      throw new InputError(
        place,
        `the run ${quote(name)} is only counts.`,
        "Give the logs that the counts came from.",
      );
    }
    const { run } = grader;
    return run.revisions
      .filter((revision) => selects(run, revision))
      .map((revision) => ({ run, revision, grader, scorebook }));
  });
}
