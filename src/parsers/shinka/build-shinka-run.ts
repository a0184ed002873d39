import { groupBy, sumBy } from "../../model/collections.js";
import { checkLineage, explainFault } from "../../model/lineage.js";
import { InputError, type Warn } from "../../model/problems.js";
import { RunBuilder, type RunHeader } from "../../model/run-builder.js";
import type { FullRun } from "../../model/run.js";
import { compareText, count } from "../../model/text.js";
import { originalsOf } from "../copied-programs.js";
import { openAccount, type LogAccount } from "../log-account.js";
import type { ReadContext } from "../read-context.js";
import type { Generation, ShinkaProgram, ShinkaRows } from "./shinka-rows.js";
import { scorePrograms } from "./shinka-scores.js";

export interface ShinkaSite {
  name: string;
  place: string;
  promptDollars: number;
}

export function buildShinkaRun(rows: ShinkaRows, site: ShinkaSite, context: ReadContext): FullRun {
  const { name, place } = site;
  const account = openAccount(context, place);
  const { programs, failures, best } = withoutCopies(rows, place, account);
  const seed = findSeed(programs, place, context.warn);
  const builder = new RunBuilder(place);
  const { metric, scores } = scorePrograms(builder, { programs, best }, account, context);
  for (const { id, parent, generation, factors } of programs) {
    builder.agent(id);
    if (parent === undefined) continue;
    const viable = scores.has(id);
    builder.revisions.push({ step: generation, parent, child: id, targets: [], viable, factors });
  }
  addFailures(builder, { programs, failures }, account);
  warnOfGaps(builder, [...programs, ...failures], place, context.warn);
  return builder.build({
    name,
    format: "shinka",
    draw: "none",
    simulated: false,
    repeatsOrdered: false,
    metric,
    seed,
    best: best !== undefined && scores.has(best) ? best : undefined,
    ...addCosts(builder, { programs, failures }, site.promptDollars),
  });
}

/** A copy's score and costs are its original's, and so are its children. Sorts by generation. */
function withoutCopies(rows: ShinkaRows, place: string, account: LogAccount): ShinkaRows {
  const copies = rows.programs.filter(({ copiedFrom }) => copiedFrom !== undefined);
  const originalOf = originalsOf(new Map(copies.map((copy) => [copy.id, copy.copiedFrom!])), place);
  const relinked = <Row extends Generation>(row: Row): Row => ({
    ...row,
    parent: row.parent && originalOf(row.parent),
  });
  const programs = rows.programs
    .filter(({ copiedFrom }) => copiedFrom === undefined)
    .map(relinked)
    .sort((a, b) => a.generation - b.generation || compareText(a.id, b.id));
  account.found("programs", rows.programs.length);
  account.used("programs", programs.length);
  account.leftOut("programs", "copied to another island", copies.length);
  // Nothing is ever evicted, so a parent without a row means damage.
  checkLineage(
    programs.map(({ id, parent }) => ({ child: id, parents: parent ? [parent] : [] })),
    { isRoot: () => false, explain: (fault) => explainFault(fault, place) },
  );
  const best = rows.best && originalOf(rows.best);
  return { programs, failures: rows.failures.map(relinked), best };
}

function findSeed(programs: readonly ShinkaProgram[], place: string, warn: Warn): string {
  const roots = programs.filter(({ parent }) => parent === undefined);
  if (!roots[0]) {
    throw new InputError(place, "it holds no program yet.", "Wait until the seed is evaluated.");
  }
  if (roots.length > 1) {
    warn(
      "runs-assumed",
      "Several programs have no parent and are no copies. They were taken as one run, with the " +
        "first as its seed. If they are several runs, give each a database of its own.",
      `${place} (${roots.length} programs)`,
    );
  }
  return roots[0].id;
}

/** A generation that was tried again is one attempt. */
function addFailures(builder: RunBuilder, rows: ShinkaRows, account: LogAccount): void {
  const kind = "failed proposals";
  const ids = new Set(rows.programs.map(({ id }) => id));
  const counted = new Set(rows.programs.map(({ generation }) => generation));
  for (const { generation, parent, factors } of rows.failures) {
    account.found(kind);
    if (counted.has(generation)) {
      account.leftOut(kind, "of a generation that was tried again");
    } else if (parent === undefined || !ids.has(parent)) {
      account.leftOut(kind, "with no known parent");
    } else {
      account.used(kind);
      counted.add(generation);
      builder.revisions.push({ step: generation, parent, targets: [], viable: false, factors });
    }
  }
}

function warnOfGaps(
  builder: RunBuilder,
  rows: readonly Generation[],
  place: string,
  warn: Warn,
): void {
  const last = rows.reduce((most, { generation }) => Math.max(most, generation), 0);
  const steps = new Set(builder.revisions.map(({ step }) => step));
  steps.delete(0);
  if (steps.size === last) return;
  warn(
    "idle-steps",
    "Some generations gave no program, and the database names no parent for them, so they are " +
      "not counted. Whatever they cost may be missing too. No score is lost.",
    `${place} (${last - steps.size} of ${count(last, "generation")})`,
  );
}

/** A program's cost so far is that of its generation and of all before it. */
function addCosts(
  builder: RunBuilder,
  { programs, failures }: ShinkaRows,
  promptDollars: number,
): Pick<RunHeader, "totalSpent" | "costUnit"> {
  const rows = [...programs, ...failures].sort((a, b) => a.generation - b.generation);
  const spentBy = new Map<number, number>();
  let spent = 0;
  for (const [generation, tries] of groupBy(rows, (row) => row.generation)) {
    spent += sumBy(tries, ({ dollars }) => dollars);
    spentBy.set(generation, spent);
  }
  // A local model has no price, and then nothing is known of the cost.
  if (spent === 0) return {};
  for (const { id, generation } of programs) builder.agent(id).spent = spentBy.get(generation);
  return { totalSpent: spent + promptDollars, costUnit: "dollars" };
}
