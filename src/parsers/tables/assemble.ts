import { distinct, groupBy } from "../../model/collections.js";
import { InputError, type Warn } from "../../model/problems.js";
import type { OnClash } from "../../model/run-builder.js";
import type { FullRun } from "../../model/run.js";
import { count, listOf, quote } from "../../model/text.js";
import type { RunDraft } from "./draft.js";
import type { RevisionsHeader } from "./revisions.js";

/** Turns the rows of `revisions` into revisions, now that the run's tasks are known. */
export function resolveRevisions(draft: RunDraft, header: RevisionsHeader, warn: Warn): void {
  const { builder } = draft;
  const scored = builder.tasks.length;
  const respell = respeller(builder.tasks.map((task) => task.id));
  const unknown = new Set<string>();
  const respelt = new Set<string>();
  const tasksIn = (cell: string | undefined, row: number): number[] | undefined => {
    if (cell === undefined) return undefined;
    // A task's own id may hold the separator.
    const whole = builder.findTask(cell) !== undefined;
    const ids = whole ? [cell] : cell.split("|").flatMap((id) => id.trim() || []);
    const tasks = ids.map((id) => {
      const meant = (builder.findTask(id) ?? scored) < scored ? id : respell(id);
      if (meant === undefined && id.toLowerCase() !== "none")
        unknown.add(`${quote(id)} in row ${row}`);
      else if (meant !== undefined && meant !== id) respelt.add(`${quote(id)} as ${quote(meant)}`);
      return builder.task(meant ?? id);
    });
    return [...new Set(tasks)];
  };

  for (const { number, target, shown, viable, ...rest } of draft.rows) {
    const targets = tasksIn(target, number) ?? [];
    builder.revisions.push({
      ...rest,
      targets,
      shown: tasksIn(shown, number),
      viable: viable ?? (rest.child !== undefined && draft.evaluated.has(rest.child)),
    });
  }
  if (respelt.size > 0) {
    warn(
      "target-respelt",
      `${header.file}: read ${listOf([...respelt], 3)}, the only task that fits. Write the ids ` +
        "as the outcomes do.",
    );
  }
  if (unknown.size > 0) {
    warn(
      "unknown-target",
      `${header.file}: no outcome names the task ${listOf([...unknown], 3)}, so those attempts ` +
        `can't count. Ids are text, spelt as in the outcomes: ${quote(builder.tasks[0]!.id)} is one.`,
    );
  }
}

/** Finds the task behind "7.0", as pandas writes 7 in a column with gaps, or "3" for "gsm8k/3". */
function respeller(ids: readonly string[]): (id: string) => string | undefined {
  let byEnding: Map<string, string[]> | undefined;
  return (id) => {
    byEnding ??= groupBy(ids, (known) => known.slice(known.lastIndexOf("/") + 1));
    const fits = byEnding.get(id.replace(/^(\d+)\.0$/, "$1"));
    return fits?.length === 1 ? fits[0] : undefined;
  };
}

/** Ids that differ only in case or by a final ".0" are more often one task than two. */
function warnOfTwins({ tasks }: FullRun, file: string, warn: Warn): void {
  const alike = groupBy(tasks, ({ id }) => id.toLowerCase().replace(/^(\d+)\.0$/, "$1"));
  const twins = [...alike.values()].filter((group) => group.length > 1);
  if (twins.length === 0) return;
  const pairs = twins.map((group) => group.map(({ id }) => quote(id)).join(" and "));
  warn(
    "similar-ids",
    `${file}: ${listOf(pairs, 2)} were read as different tasks. If they are the same, spell them alike.`,
  );
}

/** The pool is one split's failures, so one draw can't span two. */
export function checkTargetSplits(draft: RunDraft, { columns }: RevisionsHeader): void {
  const { tasks, revisions } = draft.builder;
  for (const [index, { targets }] of revisions.entries()) {
    const splits = distinct(targets.map((task) => tasks[task]!.split));
    if (splits.length <= 1) continue;
    throw columns.target.error(
      draft.rows[index]!,
      `these targets lie in different splits (${listOf(splits.map(quote))}).`,
      "Correct the targets, or the tasks' splits.",
    );
  }
}

export function finishRun(draft: RunDraft, outcomesFile: string, warn: Warn): FullRun {
  const { builder, header, named } = draft;
  const unused = [...builder.agents.keys()].filter((id) => !named.has(id)).sort();
  if (unused.length > 0) {
    warn(
      "unused-agents",
      `${outcomesFile}: no revision names ${listOf(unused.map(quote), 3)}, whose outcomes were ` +
        'therefore not used. Check the ids against the revisions table: "7" is not "7.0".',
    );
  }

  let duplicates = 0;
  const onClash: OnClash = ({ rows, column }, agent, task) => {
    if (column === undefined) return void duplicates++;
    throw new InputError(
      `${outcomesFile}, rows ${Math.min(...rows)} and ${Math.max(...rows)}, column ${quote(column)}`,
      `they contradict each other about the agent ${quote(agent)} on the task ${quote(task)}.`,
      column === "score" || column === "mode"
        ? "If they are repeated evaluations, number them in a repeat column; if not, delete one."
        : `A ${column} belongs to the task, so give all its repeats the same one.`,
    );
  };
  const run = builder.build(header, onClash);
  warnOfTwins(run, outcomesFile, warn);
  if (duplicates > 0) {
    warn(
      "duplicate-rows",
      `${outcomesFile}: ${count(duplicates, "row")} of the run ${quote(run.name)} only repeated ` +
        "an earlier row, and counted once. Number repeated evaluations in a repeat column.",
    );
  }
  return run;
}
