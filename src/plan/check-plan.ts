import { checkLayout } from "../analysis/assignment/sheet-layout.js";
import { modesToFind } from "../analysis/kinds.js";
import { isObject } from "../io/json.js";
import { InputError } from "../model/problems.js";
import { quote, suggest } from "../model/text.js";
import { TABLE_KEYS } from "../parsers/rows/row-tables.js";
import { checkShape } from "./check-shape.js";
import type { Locate } from "./locate.js";
import { withoutOrigin } from "./origin.js";
import { planSchema } from "./plan-schema.js";
import type { GivenPlan, Plan } from "./plan.js";

/** Checks all that can be checked without the data. */
export function checkPlan(plan: unknown, locate: Locate): asserts plan is Plan {
  checkShape(planSchema, plan, locate, "the plan");
  checkIds(plan, locate);
  checkFigures(plan, locate);
  checkTables(plan, locate);
  checkPatterns(plan, locate);
  checkFamilies(plan, locate);
  for (const [index, request] of (plan.analyses ?? []).entries()) {
    if (request.kind === "assignment") checkLayout(request, locate(["analyses", index]));
  }
}

/** Checks a plan that a program gave, which may hold an origin and tables that no file could. */
export function checkGivenPlan(plan: GivenPlan): void {
  checkTablesAreWrapped(plan);
  checkPlan(asIfWritten(plan), (path) => ["plan", ...path.map(String)].join("."));
}

/** The schema knows nothing of tables, and would tell these two slips by printing every row. */
function checkTablesAreWrapped(plan: unknown): void {
  const inputs = isObject(plan) ? plan.inputs : undefined;
  const holdsTables = (input: unknown): boolean =>
    isObject(input) &&
    Object.keys(input).some(
      (key) => key === "table" || (TABLE_KEYS as readonly string[]).includes(key),
    );
  const isMisplaced = Array.isArray(inputs)
    ? inputs.some(holdsTables)
    : isObject(inputs) && ("tables" in inputs || holdsTables(inputs));
  if (!isMisplaced) return;
  throw new InputError(
    "plan.inputs",
    "tables in memory are not where they belong.",
    "Write inputs: [{ tables: { revisions, outcomes } }].",
  );
}

/** Tables are checked as they are read, so here they only take the place of a path. */
function asIfWritten(plan: unknown): unknown {
  if (!isObject(plan)) return plan;
  const written = withoutOrigin(plan);
  if (Array.isArray(plan.inputs)) {
    written.inputs = plan.inputs.map((input: unknown) => {
      if (!isObject(input) || !("tables" in input) || "path" in input) return input;
      const options = Object.entries(input).filter(([key]) => key !== "tables");
      return { ...Object.fromEntries(options), path: "tables" };
    });
  }
  return written;
}

function checkIds(plan: Plan, locate: Locate): void {
  const seen = new Set<string>();
  for (const list of ["hypotheses", "analyses"] as const) {
    for (const [index, { id }] of (plan[list] ?? []).entries()) {
      if (seen.has(id)) {
        const place = locate([list, index, "id"]);
        throw new InputError(place, `the id ${quote(id)} is used twice.`, "Give each its own.");
      }
      seen.add(id);
    }
  }
}

function checkFigures({ figures = [] }: Plan, locate: Locate): void {
  for (const [index, { id, revision, run }] of figures.entries()) {
    const place = locate(["figures", index]);
    if (figures.findIndex((figure) => figure.id === id) < index) {
      throw new InputError(place, `the figure ${quote(id)} is set twice.`, "Merge the two.");
    }
    if ((revision ?? run) !== undefined && id !== "figure-1") {
      throw new InputError(
        place,
        "only figure-1 draws a revision.",
        "Move revision and run there.",
      );
    }
  }
}

function checkTables({ tables = [] }: Plan, locate: Locate): void {
  for (const [index, { id, long, bare }] of tables.entries()) {
    const place = locate(["tables", index]);
    if (tables.findIndex((table) => table.id === id) < index) {
      throw new InputError(place, `the table ${quote(id)} is set twice.`, "Merge the two.");
    }
    if (long && bare) {
      throw new InputError(
        place,
        "a bare tabular can't break across pages.",
        "Remove long or bare.",
      );
    }
  }
}

/** Transcripts are searched once for all analyses, so a mode has one pattern in the whole plan. */
function checkPatterns({ analyses = [] }: Plan, locate: Locate): void {
  const searches = new Map<string, string>();
  for (const [index, request] of analyses.entries()) {
    for (const { mode, pattern, inARow } of modesToFind(request)) {
      const search = JSON.stringify([pattern, inARow]);
      if (searches.has(mode) && searches.get(mode) !== search) {
        throw new InputError(
          locate(["analyses", index]),
          `the mode ${quote(mode)} has two patterns.`,
          "Give each its own name.",
        );
      }
      searches.set(mode, search);
    }
  }
}

/** A family lists hypotheses that have a test, and no hypothesis is in two. */
function checkFamilies({ hypotheses = [], families = [] }: Plan, locate: Locate): void {
  const byId = new Map(hypotheses.map((hypothesis) => [hypothesis.id, hypothesis]));
  const listed = new Set<string>();
  for (const [familyIndex, family] of families.entries()) {
    for (const [index, id] of family.hypotheses.entries()) {
      const place = locate(["families", familyIndex, "hypotheses", index]);
      const hypothesis = byId.get(id);
      if (!hypothesis) {
        throw new InputError(
          place,
          `${quote(id)} is no hypothesis.`,
          suggest(id, [...byId.keys()]),
        );
      }
      if (listed.has(id)) {
        throw new InputError(place, `${quote(id)} is already in a family.`, "List it once.");
      }
      if (hypothesis.alternative === "none") {
        throw new InputError(
          place,
          `${quote(id)} has no test to adjust.`,
          "Take it out of the family.",
        );
      }
      listed.add(id);
    }
  }
}
