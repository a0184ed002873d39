// A plan as it is hashed. Locks depend on this form, so it never changes for a plan of version 1.
// That is why it repeats the defaults, and doesn't take them from the options' tables.
import { createHash } from "node:crypto";
import { posix } from "node:path";
import { analysesOf } from "../analysis/run-analyses.js";
import { isObject } from "../io/json.js";
import { withEachPath } from "../model/held-out-scores.js";
import type { CanonicalPlan } from "../model/provenance.js";
import { compareText } from "../model/text.js";
import type { Plan } from "../plan/plan.js";
import { writtenInputsOf } from "../plan/redirect.js";

export function canonicalPlan(plan: Plan): CanonicalPlan {
  const inputs = writtenInputsOf(plan).map((input) => ({
    passAt: 1,
    repeats: "majority",
    errors: "omit",
    ...input,
    ...("path" in input && { path: canonicalPath(input.path) }),
    ...("heldOutScores" in input &&
      input.heldOutScores !== undefined && {
        heldOutScores: withEachPath(input.heldOutScores, canonicalPath),
      }),
  }));
  const speltOut = {
    seed: 1,
    resamples: 10_000,
    alpha: 0.05,
    nonViable: "unchanged",
    ...plan,
    // A plan that the first release locked gets its bootstrap from the lock, and so keeps its hash.
    bootstrap: plan.bootstrap ?? "none",
    inputs,
    analyses: analysesOf(plan),
    hypotheses: plan.hypotheses?.map((hypothesis) => ({ alternative: "two-sided", ...hypothesis })),
    families: plan.families?.map(({ hypotheses }) => ({
      adjust: "holm",
      hypotheses: hypotheses.toSorted(),
    })),
    // How the report looks, and where the plan's file lies, are no part of the analysis.
    style: undefined,
    figures: undefined,
    tables: undefined,
    origin: undefined,
  };
  return JSON.parse(canonicalJson(speltOut)) as CanonicalPlan;
}

export function canonicalPath(path: string): string {
  return posix.normalize(path.replaceAll("\\", "/")).replace(/(?<=.)\/$/, "");
}

/** JSON with sorted keys, and with each `where`'s levels as a sorted list of text. */
function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (key, item: unknown) => {
    if (!isObject(item)) return item;
    const entries = Object.entries(item).sort(([a], [b]) => compareText(a, b));
    return Object.fromEntries(
      key === "where"
        ? entries.map(([name, levels]) => [name, [levels].flat().map(String).sort()])
        : entries,
    );
  });
}

/** Whether two values mean the same in a plan. Either may be undefined. */
export function sameValue(a: unknown, b: unknown): boolean {
  return canonicalJson([a]) === canonicalJson([b]);
}

export function hashOf(value: unknown): string {
  return sha256(canonicalJson(value));
}

export function sha256(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

/** As many digits of a hash as are shown, and as must be given. */
export const SHORT_HASH_DIGITS = 12;

export function shortHash(hash: string): string {
  return hash.slice(0, SHORT_HASH_DIGITS);
}
