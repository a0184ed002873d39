// A plan as it is hashed. Locks depend on this form, so it never changes for a plan of version 1.
import type { CanonicalPlan } from "../model/provenance.js";
import { createHash } from "node:crypto";
import { posix } from "node:path";
import { compareText } from "../model/text.js";
import { isObject } from "../io/json.js";
import { analysesOf } from "../analysis/run-analyses.js";
import { writtenInputsOf } from "../plan/redirect.js";
import { type Plan } from "../plan/plan.js";

export function canonicalPlan(plan: Plan): CanonicalPlan {
  const inputs = writtenInputsOf(plan).map((input) => ({
    passAt: 1,
    repeats: "majority",
    errors: "omit",
    ...input,
    ...("path" in input && { path: canonicalPath(input.path) }),
  }));
  const full = {
    seed: 1,
    resamples: 10_000,
    alpha: 0.05,
    bootstrap: "percentile",
    nonViable: "unchanged",
    ...plan,
    inputs,
    analyses: analysesOf(plan),
    hypotheses: plan.hypotheses?.map((own) => ({ alternative: "two-sided", ...own })),
    families: plan.families?.map(({ hypotheses }) => ({
      adjust: "holm",
      hypotheses: hypotheses.toSorted(),
    })),
    // How a figure looks is no part of the analysis.
    figures: undefined,
    origin: undefined,
  };
  return JSON.parse(canonicalJson(full)) as CanonicalPlan;
}

export function canonicalPath(path: string): string {
  return posix.normalize(path.replaceAll("\\", "/")).replace(/(?<=.)\/$/, "");
}

/** With sorted keys, and each `where`'s levels as a sorted list of text. */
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

export function hashOf(value: unknown): string {
  return sha256(canonicalJson(value));
}

export function sha256(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}
