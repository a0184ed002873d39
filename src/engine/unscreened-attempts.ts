import type { Warn } from "../model/problems.js";
import { recordOf, type AttemptRecord, type CauseTable, type Classification } from "./attempts.js";
import { withinCauses, type CauseGroups } from "./causes.js";
import { DrawCheck } from "./draw-check.js";
import { countsOf, type AnalysisSet } from "./eligibility.js";
import type { Selector } from "./filter.js";
import type { Subject } from "./subject.js";
import { analysisSetsOf } from "./targeted.js";

export function classifyUnscreened(
  subject: Subject,
  selects: Selector,
  warn: Warn,
  causeGroups: CauseGroups | undefined,
): Classification {
  const attempts: AttemptRecord[] = [];
  const causeTables: CauseTable[] = [];
  const drawCheck = new DrawCheck();
  for (const [revision, set] of analysisSetsOf(subject, selects)) {
    const { step, child, parent, targets } = revision;
    const record = recordOf(subject.grader!.run, revision, targets);
    if (typeof set === "string") {
      attempts.push({ ...record, excluded: set });
      continue;
    }
    attempts.push({ ...record, counts: countsOf(set) });
    drawCheck.add(parent, set);
    for (const [cause, members] of withinCauses(set, causeGroups)) {
      causeTables.push({ step, child, cause, counts: countsOf(members) });
    }
    if (targets.length > 1) warnOfUnequalWeights(set, warn);
  }
  if (subject.draw === "random") drawCheck.report(warn);
  return { attempts, causeTables };
}

function warnOfUnequalWeights(set: AnalysisSet, warn: Warn): void {
  if (set.every(({ weight }) => weight === set[0]!.weight)) return;
  warn(
    "weights-ignored",
    "Some revisions have several targets and unequal weights in the pool. The test takes " +
      "several targets to be drawn evenly, so treat its p as approximate.",
  );
}
