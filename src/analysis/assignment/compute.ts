// Drawing a study's targets and controls, and confirming afterwards that they were the ones used.
import type { Context } from "../../engine/context.js";
import type { Dataset } from "../../engine/dataset.js";
import type { Requested } from "../../engine/core-results.js";
import type { Drawing } from "./request.js";
import type { AssignmentRequest } from "./request.js";
import { distinct } from "../../model/collections.js";
import { InputError, type Warn } from "../../model/problems.js";
import { count, listOf, quote, suggest } from "../../model/text.js";
import { drawWeighted, randomStream } from "../../stats/random.js";
import { checkSplit, inSplit, splitsOf } from "../../engine/comparison.js";
import type { Selector } from "../../engine/filter.js";
import type { Grader, PoolEntry } from "../../engine/grader.js";
import type { Subject } from "../../engine/subject.js";

/** A row of the sheet. */
export interface Assigned {
  parent: string;
  combination: string;
  feedback: "shown" | "same-category" | "other-category";
  target: string;
  shown: string;
}

/**
 * Targets are drawn independently, with the pool's weights, as the tests assume. Audits depend on
 * these draws, so they never change for a seed.
 */
export function drawAssignment(
  subjects: readonly Subject[],
  { parents, targets, split, seed }: Drawing,
  place: string,
  warn: Warn,
): Assigned[] {
  checkSplit(split, subjects, place);
  const rows = parents.flatMap((parent) => {
    const grader = graderOf(subjects, parent, place);
    const { run } = grader;
    if (split === undefined && splitsOf(run).length > 1)
      throw new InputError(
        place,
        `the tasks have splits (${listOf(splitsOf(run))}).`,
        "Name the split to draw from.",
      );
    const pool = grader.poolOf(parent).filter(({ task }) => inSplit(run, task, split));
    if (pool.length === 0)
      throw new InputError(
        place,
        `${quote(parent)} has no failure to draw.`,
        "Check its outcomes and the split.",
      );
    const random = randomStream(seed, `assign.${parent}`);
    const draw = (among: PoolEntry[]): PoolEntry | undefined =>
      among[
        drawWeighted(
          among.map(({ weight }) => weight),
          random,
        )
      ];
    const categoryOf = ({ task }: PoolEntry): string | undefined => run.tasks[task]!.category;
    return Array.from({ length: targets }, (_, i) => {
      const target = draw(pool)!;
      const others = pool.filter(
        (own) =>
          own !== target && categoryOf(own) !== undefined && categoryOf(target) !== undefined,
      );
      const arms = [
        ["shown", target],
        ["same-category", draw(others.filter((own) => categoryOf(own) === categoryOf(target)))],
        ["other-category", draw(others.filter((own) => categoryOf(own) !== categoryOf(target)))],
      ] as const;
      return arms.flatMap(([feedback, shown]) =>
        shown
          ? {
              parent,
              combination: `${parent}-${i + 1}`,
              feedback,
              target: run.tasks[target.task]!.id,
              shown: run.tasks[shown.task]!.id,
            }
          : [],
      );
    }).flat();
  });
  const lacking = 3 * targets * parents.length - rows.length;
  if (lacking > 0) {
    warn(
      "missing-controls",
      `${count(lacking, "control")} could not be drawn, for want of another failure in or outside the target's category. A contrast will drop those units. Give the tasks categories, or evaluate more of them.`,
    );
  }
  return rows;
}

function graderOf(subjects: readonly Subject[], parent: string, place: string): Grader {
  const graders = subjects.flatMap(({ grader }) => grader ?? []);
  const [own, second] = graders.filter(({ run }) => run.agents.get(parent)?.outcomes.task.length);
  if (own && !second) return own;
  if (second)
    throw new InputError(
      place,
      `several runs have an agent ${quote(parent)}.`,
      "Give one run at a time.",
    );
  const known = distinct(
    graders.flatMap(({ run }) =>
      [...run.agents.values()].flatMap(({ id, outcomes }) => (outcomes.task.length > 0 ? id : [])),
    ),
  );
  throw new InputError(place, `there are no outcomes of ${quote(parent)}.`, suggest(parent, known));
}

export interface Departure {
  kind: "assignment";
  what: string;
  /** As drawn, and as used. */
  before?: string;
  after?: string;
}

/** Attempts are matched to the sheet by their `combination` and `feedback`. */
export function departuresFrom(
  sheet: readonly Assigned[],
  subjects: readonly Subject[],
  selects: Selector,
): { attempts: number; departures: Departure[] } {
  const departures: Departure[] = [];
  const depart = (what: string, before?: string, after?: string): unknown =>
    departures.push({ kind: "assignment", what, before, after });
  const used = new Set<Assigned>();
  let attempts = 0;
  for (const { run } of subjects.flatMap(({ grader }) => grader ?? [])) {
    for (const revision of run.revisions.filter(
      (own) => selects(run, own) && sheet.some(({ parent }) => parent === own.parent),
    )) {
      attempts++;
      const { parent, child, factors, targets, shown = targets } = revision;
      const [target, seen] = [targets, shown].map(
        (tasks) => tasks.map((task) => run.tasks[task]!.id).join("|") || "none",
      );
      const [combination, feedback = "shown"] = [
        factors?.get("combination"),
        factors?.get("feedback"),
      ];
      const name =
        child === undefined ? `An attempt from ${parent}` : `The attempt that made ${child}`;
      const row = sheet.find(
        (own) =>
          own.parent === parent && own.combination === combination && own.feedback === feedback,
      );
      if (!row)
        depart(
          `${name} is no row of the sheet.`,
          undefined,
          `combination ${combination ?? "none"}, feedback ${feedback}, target ${target}`,
        );
      else if (row.target !== target)
        depart(`${name} has another target than was drawn.`, row.target, target);
      else if (row.shown !== seen)
        depart(`${name} was shown another failure than was drawn.`, row.shown, seen);
      if (row) used.add(row);
    }
  }
  const unused = sheet
    .filter((row) => !used.has(row))
    .map(({ combination, feedback }) => `${combination} ${feedback}`);
  if (unused.length > 0)
    depart(`No attempt has ${count(unused.length, "row")} of the sheet: ${listOf(unused)}.`);
  return { attempts, departures };
}

/** The attempts, against the sheet that `assign` draws. */
export interface AssignmentEntry extends Requested {
  kind: "assignment";
  rows: number;
  attempts: number;
  departures: Departure[];
}

export function computeAssignment(
  request: AssignmentRequest,
  data: Dataset,
  { place, options, log }: Context,
): AssignmentEntry {
  const { id, where, kind, seed = options.seed } = request;
  const sheet = drawAssignment(data.subjects, { ...request, seed }, place, log.general);
  const { attempts, departures } = departuresFrom(sheet, data.subjects, data.selector(request));
  if (departures[0]) {
    log.general(
      "assignment-differs",
      `The attempts are not those drawn, so the targets may not be random. ${departures[0].what} See them all with audit.`,
    );
  }
  return { id, where, kind, rows: sheet.length, attempts, departures };
}
