// A run, with the tables that directedness and spread are computed from.
import type { ClassifiedRun } from "../../engine/attempts.js";
import { causeNamer, type CauseGroups } from "../../engine/causes.js";
import { classify } from "../../engine/classify.js";
import type { Selector } from "../../engine/filter.js";
import type { Subject } from "../../engine/subject.js";
import type { Warn } from "../../model/problems.js";
import { tablesOf, withinClasses, type RevisionTable } from "./revision-tables.js";

export interface TabledRun extends ClassifiedRun {
  tables: RevisionTable[];
  /** With each analysis set restricted to a target's cause. */
  causeTables: (RevisionTable & { cause: string })[];
  hasCategories: boolean;
}

export function tabledRunOf(
  subject: Subject,
  selects: Selector,
  warn: Warn,
  causeGroups: CauseGroups | undefined,
): TabledRun {
  const run = classify(subject, selects, warn);
  const tables = tablesOf(run);
  const withCauses = tables.filter(({ origin }) =>
    origin?.grader.poolOf(origin.revision.parent).some(({ cause }) => cause !== undefined),
  );
  const causeTables = withinClasses(withCauses, causeNamer(causeGroups)).map(
    ({ name, ...table }) => ({ ...table, cause: name }),
  );
  const tasks = subject.grader?.run.tasks ?? [];
  const hasCategories = tasks.some((task) => task.category !== undefined);
  return { ...run, tables, causeTables, hasCategories };
}
