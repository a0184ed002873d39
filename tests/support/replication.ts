// Lays out a plan's replication files beside its results, as a bundle does, and runs them in R.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadPlan, runPlan } from "../../src/jobs/plans.js";
import { replicationFiles } from "../../src/jobs/replication.js";
import type { GivenPlan } from "../../src/plan/plan.js";
import { folder, read } from "./files.js";
import { findProgram } from "./programs.js";

export const RSCRIPT = findProgram("Rscript");

/** The folder, whose name has a space in it. */
export async function unpacked(given: GivenPlan | string): Promise<string> {
  const plan = typeof given === "string" ? await loadPlan(given) : given;
  const results = await runPlan(plan);
  const files = Object.fromEntries(await replicationFiles(plan, results));
  return folder({ ...files, "report/results.json": JSON.stringify(results, null, 2) }, "a bundle");
}

/** Runs the script from another working folder. */
export function replicate(bundle: string, locale = "C.UTF-8") {
  const { status, stdout, stderr } = spawnSync(RSCRIPT!, [join(bundle, "replicate.R")], {
    cwd: folder(),
    encoding: "utf8",
    env: { ...process.env, LC_ALL: locale },
  });
  return { status, stdout, stderr, output: stdout + stderr };
}

/** Runs the script while one file is changed. */
export function replicateWith(bundle: string, path: string, edit: (text: string) => string) {
  const original = read(bundle, path);
  writeFileSync(join(bundle, path), edit(original));
  const outcome = replicate(bundle);
  writeFileSync(join(bundle, path), original);
  return outcome;
}

export function replicateWithResults(bundle: string, corrupt: (results) => void) {
  return replicateWith(bundle, "report/results.json", (text) => {
    const results = JSON.parse(text);
    corrupt(results);
    return JSON.stringify(results);
  });
}
