import type { Dataset } from "../../engine/dataset.js";
import type { Subject } from "../../engine/subject.js";
import { withoutSplits } from "../../engine/without-splits.js";
import { InputError } from "../../model/problems.js";
import { quote, suggest } from "../../model/text.js";
import type { ArchiveRequest } from "./archive-keys.js";
import { archiveOf, ONLY_COUNTS, type Archive } from "./archive-scores.js";
import { childChangesOf, type ChangeNoise } from "./score-noise.js";
import { byPasses, byScores } from "./yardstick.js";

/** Another run's noise, by each yardstick. */
export interface BorrowedNoise {
  passes: ChangeNoise;
  scores: ChangeNoise;
}

/** A result for each run's archive, or the reason that it has none. */
export function eachArchive<Result>(
  request: ArchiveRequest,
  data: Dataset,
  place: string,
  analyze: (archive: Archive, borrowed: BorrowedNoise | undefined) => Result,
  subjects: readonly Subject[] = data.subjects,
): { run: string; result: Result | { reason: string } }[] {
  const selects = data.selector(request);
  // The loop chose its parents and its best without the held-out scores, which few agents may have.
  const asSeen = subjects.map((subject) => withoutSplits(subject, data.heldOut));
  const borrowed = borrowNoise(request, asSeen, place);
  return asSeen.map((subject) => {
    const run = subject.run.name;
    const archive = archiveOf(subject, selects, request.workingTasks);
    if (!archive) return { run, result: { reason: ONLY_COUNTS } };
    if (archive.attempts.length === 0) return { run, result: { reason: whyNoAttempt(archive) } };
    return { run, result: analyze(archive, borrowed) };
  });
}

function whyNoAttempt({ grader }: Archive): string {
  const isFiltered = grader.run.revisions.length > 0;
  return isFiltered ? "The plan's filter leaves no attempt." : "The run has no attempt.";
}

/** The noise of the run that the request names, over all its attempts. */
function borrowNoise(
  { noiseFrom, workingTasks }: ArchiveRequest,
  subjects: readonly Subject[],
  place: string,
): BorrowedNoise | undefined {
  if (noiseFrom === undefined) return undefined;
  const lender = subjects.find(({ run }) => run.name === noiseFrom);
  if (!lender) {
    const names = subjects.map(({ run }) => run.name);
    throw new InputError(
      place,
      `there is no run ${quote(noiseFrom)} to supply the noise.`,
      suggest(noiseFrom, names),
    );
  }
  const archive = archiveOf(lender, () => true, workingTasks);
  const passes = archive && childChangesOf(archive, byPasses(archive));
  const scores = archive && childChangesOf(archive, byScores(archive));
  if (!passes || !scores) {
    throw new InputError(
      place,
      `the run ${quote(noiseFrom)} has no working child to show the noise.`,
      "Name another.",
    );
  }
  return {
    passes: { ...passes.noise, from: noiseFrom },
    scores: { ...scores.noise, from: noiseFrom },
  };
}
