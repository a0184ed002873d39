import type { Dataset } from "../../engine/dataset.js";
import { InputError } from "../../model/problems.js";
import { quote, suggest } from "../../model/text.js";
import type { ArchiveRequest } from "./archive-keys.js";
import { archiveOf, ONLY_COUNTS, type Archive } from "./archive-scores.js";
import { scoreChangesOf, type Noise } from "./score-noise.js";

/** A result for each run's archive, or the reason that it has none. */
export function eachArchive<Result>(
  request: ArchiveRequest,
  data: Dataset,
  place: string,
  analyze: (archive: Archive, borrowedNoise: Noise | undefined) => Result,
): { run: string; result: Result | { reason: string } }[] {
  const selects = data.selector(request);
  const borrowedNoise = borrowNoise(request, data, place);
  return data.subjects.map(({ run, grader }) => {
    if (!grader) return { run: run.name, result: { reason: ONLY_COUNTS } };
    const archive = archiveOf(grader, selects, request.workingTasks);
    if (archive.attempts.length === 0) {
      return { run: run.name, result: { reason: "The plan's filter leaves no attempt." } };
    }
    return { run: run.name, result: analyze(archive, borrowedNoise) };
  });
}

/** The noise of the run that the request names, over all its attempts. */
function borrowNoise(
  { noiseFrom, workingTasks }: ArchiveRequest,
  data: Dataset,
  place: string,
): Noise | undefined {
  if (noiseFrom === undefined) return undefined;
  const lender = data.subjects.find(({ run }) => run.name === noiseFrom);
  if (!lender) {
    const names = data.runs.map((run) => run.name);
    throw new InputError(
      place,
      `there is no run ${quote(noiseFrom)} to supply the noise.`,
      suggest(noiseFrom, names),
    );
  }
  const archive = lender.grader && archiveOf(lender.grader, () => true, workingTasks);
  const noise = archive && scoreChangesOf(archive)?.noise;
  if (!noise) {
    throw new InputError(
      place,
      `the run ${quote(noiseFrom)} has no working child to show the noise.`,
      "Name another.",
    );
  }
  return { ...noise, from: noiseFrom };
}
