import { resolveModes } from "../model/failure-modes.js";
import { InputError } from "../model/problems.js";
import { quote, suggest } from "../model/text.js";
import type { Locate, Plan } from "./plan.js";

/** Ids and modes' names are unique, and each tested hypothesis is in at most one family. */
export function checkIds(plan: Plan, locate: Locate): void {
  const seen = new Set<string>();
  for (const list of ["hypotheses", "analyses"] as const) {
    for (const [index, { id }] of (plan[list] ?? []).entries()) {
      if (seen.has(id)) {
        throw new InputError(
          locate([list, index, "id"]),
          `the id ${quote(id)} is used twice.`,
          "Give each its own.",
        );
      }
      seen.add(id);
    }
  }

  for (const [index, { id, revision, run }] of (plan.figures ?? []).entries()) {
    const place = locate(["figures", index]);
    if (plan.figures!.findIndex((own) => own.id === id) < index)
      throw new InputError(place, `the figure ${quote(id)} is set twice.`, "Merge the two.");
    if ((revision ?? run) !== undefined && id !== "figure-1")
      throw new InputError(
        place,
        "only figure-1 draws a revision.",
        "Move revision and run there.",
      );
  }
  const patterns = new Map<string, string>();
  for (const [index, request] of (plan.analyses ?? []).entries()) {
    for (const { mode, pattern, inARow } of request.kind === "modes"
      ? resolveModes(request.modes)
      : []) {
      const own = JSON.stringify([pattern, inARow]);
      if ((patterns.get(mode) ?? own) !== own) {
        throw new InputError(
          locate(["analyses", index]),
          `the mode ${quote(mode)} has two patterns.`,
          "Give each its own name.",
        );
      }
      patterns.set(mode, own);
    }
  }
  const hypotheses = new Map(plan.hypotheses?.map((hypothesis) => [hypothesis.id, hypothesis]));
  const placed = new Set<string>();
  for (const [f, family] of (plan.families ?? []).entries()) {
    for (const [index, id] of family.hypotheses.entries()) {
      const refuse = (problem: string, cure: string): never => {
        throw new InputError(
          locate(["families", f, "hypotheses", index]),
          `${quote(id)} ${problem}.`,
          cure,
        );
      };
      if (!hypotheses.has(id)) refuse("is no hypothesis", suggest(id, [...hypotheses.keys()]));
      if (placed.has(id)) refuse("is already in a family", "List it once.");
      if (hypotheses.get(id)!.alternative === "none")
        refuse("has no test to adjust", "Take it out of the family.");
      placed.add(id);
    }
  }
}
