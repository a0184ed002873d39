import { distinct } from "../model/collections.js";
import { InputError, type Warn } from "../model/problems.js";
import type { FullRun, Revision } from "../model/run.js";
import { count, listOf, quote, suggest } from "../model/text.js";
import { checkSplit, compare, inSplit } from "./comparison.js";
import type { Selector } from "./filter.js";
import { NOT_EVALUATED, PASSED, type Grader } from "./grader.js";
import type { Subject } from "./subject.js";

export const MEASURES = [
  "target-repair",
  "net-change",
  "breakage",
  "accuracy",
  "cause-repair",
  "neutralized",
] as const;

/** What to take from each revision. Every measure is in points. */
export interface Measure {
  measure: (typeof MEASURES)[number];
  /** All tasks, if absent. */
  split?: string;
  /** For `cause-repair` and `neutralized`. The target's own cause, if absent. */
  cause?: string | string[];
}

/** Whether a non-viable child counts as its parent unchanged, or is left out. */
export type NonViable = "unchanged" | "drop";

export interface Observation {
  run: FullRun;
  revision: Revision;
  grader: Grader;
}

/** A child neutralized a cause if it repaired at least this share of its failures, in points. */
const NEUTRALIZED = 50;

export function observationsOf(
  subjects: readonly Subject[],
  selects: Selector,
  place: string,
): Observation[] {
  return subjects.flatMap(({ run: { name }, grader }) => {
    if (!grader) {
      throw new InputError(
        place,
        `the run ${quote(name)} is only counts.`,
        "Give the logs that the counts came from.",
      );
    }
    const { run } = grader;
    return run.revisions
      .filter((r) => selects(run, r))
      .map((revision) => ({ run, revision, grader }));
  });
}

function causesIn(subjects: readonly Subject[]): string[] {
  return distinct(
    subjects.flatMap(({ grader }) =>
      distinct(grader?.run.revisions.map((r) => r.parent) ?? []).flatMap((id) => [
        ...grader!.causesOf(id).values(),
      ]),
    ),
  );
}

export function checkCauses(
  causes: readonly string[],
  subjects: readonly Subject[],
  place: string,
): void {
  const known = causes.length > 0 ? causesIn(subjects) : [];
  const unknown = causes.find((cause) => !known.includes(cause));
  if (unknown === undefined) return;
  throw new InputError(
    place,
    `no parent's failure has the cause ${quote(unknown)}.`,
    suggest(unknown, known),
  );
}

export function checkMeasure(
  { measure, split, cause }: Measure,
  subjects: readonly Subject[],
  place: string,
): void {
  const usesCause = measure === "cause-repair" || measure === "neutralized";
  const idle =
    !usesCause && cause !== undefined ? "cause" : measure === "target-repair" && split && "split";
  if (idle)
    throw new InputError(
      place,
      `${measure} takes no ${idle}.`,
      "Remove it, or change the measure.",
    );
  checkSplit(split, subjects, place);
  checkCauses([cause ?? []].flat(), subjects, place);
}

/** One revision's value, or undefined if the outcomes don't give it. */
export function valueOf(
  { measure, split, cause }: Measure,
  { run, revision, grader }: Observation,
): number | undefined {
  const { parent, targets } = revision;
  const child = revision.viable ? revision.child! : parent;
  const share = (part: number, whole: number): number | undefined =>
    whole > 0 ? (100 * part) / whole : undefined;
  const passRate = (tasks: readonly number[]): number | undefined => {
    const verdicts = grader.verdictsOf(child);
    const evaluated = tasks.filter(
      (task) => verdicts[task] !== NOT_EVALUATED && inSplit(run, task, split),
    );
    return share(evaluated.filter((task) => verdicts[task] === PASSED).length, evaluated.length);
  };

  switch (measure) {
    case "target-repair": {
      const failed = targets.filter((task) => grader.everFailed(parent, task));
      // A parent that passed some of a target's repeats has still not repaired it.
      return revision.viable ? passRate(failed) : share(0, failed.length);
    }
    case "accuracy":
      return passRate([...run.tasks.keys()]);
    case "net-change": {
      const { repaired, broken, tasks } = compare(grader, parent, child, split);
      return share(repaired - broken, tasks);
    }
    case "breakage": {
      const { broken, passes } = compare(grader, parent, child, split);
      return share(broken, passes);
    }
    case "cause-repair":
    case "neutralized": {
      const causes = grader.causesOf(parent);
      const wanted = cause === undefined ? targets.map((task) => causes.get(task)) : [cause].flat();
      const rate = passRate([...causes.keys()].filter((task) => wanted.includes(causes.get(task))));
      return measure === "cause-repair" || rate === undefined
        ? rate
        : 100 * Number(rate >= NEUTRALIZED);
    }
  }
}

export type Measured = Observation & { value: number };

/** The observations that have a value. Those that lack one are reported. */
export function measureAll(
  measure: Measure,
  observations: readonly Observation[],
  nonViable: NonViable,
  subject: string,
  warn: Warn,
): Measured[] {
  const counted = observations.filter(
    ({ revision }) => revision.viable || nonViable === "unchanged",
  );
  const values = counted.map((observation) => valueOf(measure, observation));
  const lacking = counted.filter((_, index) => values[index] === undefined);
  if (lacking.length > 0) {
    const ids = lacking.map(({ revision }) => revision.child ?? `from ${revision.parent}`);
    warn(
      "unmeasured",
      `${subject} leaves out ${count(lacking.length, "attempt")} (${listOf(ids, 3)}) for which the ` +
        `outcomes give no ${measure.measure}. Check that parent and child were evaluated on those ` +
        "tasks, or filter them out with where.",
    );
  }
  return counted.flatMap((o, index) =>
    values[index] === undefined ? [] : [{ ...o, value: values[index] }],
  );
}
