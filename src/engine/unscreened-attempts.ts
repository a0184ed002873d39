import type { Revision } from "../model/run.js";
import { recordOf, type AttemptRecord, type Classification, type Origin } from "./attempts.js";
import { analysisSetOf, countsOf, type AnalysisSet } from "./eligibility.js";
import type { Selector } from "./filter.js";
import type { Subject } from "./subject.js";
import { onlySeedOf, targetDrawOf, type TargetDraw } from "./target-draws.js";
import { analysisSetsOf } from "./targeted.js";

export function classifyUnscreened(subject: Subject, selects: Selector): Classification {
  const grader = subject.grader!;
  const onlySeed = onlySeedOf(grader.run);
  const attempts: AttemptRecord[] = [];
  const origins = new Map<AttemptRecord, Origin>();
  const draws: TargetDraw[] = [];
  for (const [revision, set] of analysisSetsOf(subject, selects)) {
    const record = recordOf(grader.run, revision, revision.targets);
    if (typeof set === "string") {
      record.excluded = set;
    } else {
      record.counts = countsOf(set);
      origins.set(record, originOf(revision, set, subject));
    }
    attempts.push(record);
    const wasDrawn = set !== "filteredOut" && set !== "noTarget";
    const draw = wasDrawn ? targetDrawOf(revision, grader, onlySeed) : undefined;
    if (draw) draws.push(draw);
  }
  return { attempts, origins, draws };
}

function originOf(revision: Revision, set: AnalysisSet, subject: Subject): Origin {
  const grader = subject.grader!;
  const isWholePool = set.length === grader.poolOf(revision.parent).length;
  return {
    revision,
    grader,
    scorebook: subject.scorebook!,
    targets: set.filter(({ target }) => target).map(({ task }) => task),
    setKey: isWholePool ? "" : set.map(({ task }) => task).join(),
    members: () => analysisSetOf(revision, grader, subject.draw) as AnalysisSet,
  };
}
