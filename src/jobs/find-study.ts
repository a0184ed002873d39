// Finds the plan, the report and the claims in a bundle, or in a plain folder.
import { basename, join } from "node:path";
import { notJson, parseJson } from "../io/json.js";
import { InputError } from "../model/problems.js";
import { listOf } from "../model/text.js";
import { MANIFEST } from "../node/manifest.js";
import { pathExists } from "../node/plain-files.js";
import { entriesOf, RESULTS_FILE } from "../node/stored-report.js";
import { readTextFile } from "../node/text-file.js";
import type { Plan } from "../plan/plan.js";
import { redirected, writtenHeldOutPaths } from "../plan/redirect.js";
import {
  checkedIndex,
  INDEX_FILE,
  REPORT_FOLDER,
  type BundleIndex,
} from "../review/bundle/bundle-index.js";
import { lockFileOf } from "../review/lock.js";
import { claimsBeside, topKeysOf } from "./find-claims.js";

export interface Study {
  planFile: string;
  /** The report's folder, or its results.json. */
  report?: string;
  claimsFiles: string[];
  bundle?: Bundle;
}

export interface Bundle {
  folder: string;
  index: BundleIndex;
}

/** A `report` that is given replaces the folder's own. */
export async function studyIn(folder: string, report?: string): Promise<Study> {
  const entries = entriesOf(folder, []);
  // An archive often wraps its files in one more folder.
  if (entries.length === 1 && entries[0]!.endsWith("/")) {
    return studyIn(join(folder, entries[0]!.slice(0, -1)), report);
  }
  if (entries.includes(INDEX_FILE)) return bundledStudy(folder, report);
  const planFile = join(folder, await onlyPlanIn(folder, entries));
  return {
    planFile,
    report: report ?? onlyReportIn(folder, entries),
    claimsFiles: await claimsBeside(planFile),
  };
}

/** The plan, pointed at a bundle's copy of its data. Its hash stays as it was. */
export function withBundledData(
  plan: Plan,
  { inputs, heldOut }: Pick<BundleIndex, "inputs" | "heldOut">,
  folder: string,
): Plan {
  const written = writtenHeldOutPaths(plan);
  const places = new Map(Object.entries(heldOut));
  const paths = inputs.map((path) => (path === null ? undefined : join(folder, path)));
  return redirected(plan, paths, (path) => {
    const place = places.get(written.get(path)!);
    return place === undefined ? path : join(folder, place);
  });
}

async function bundledStudy(folder: string, report: string | undefined): Promise<Study> {
  const file = join(folder, INDEX_FILE);
  const text = await readTextFile(file, "yaml");
  const json = parseJson(text, file);
  if (json === undefined) throw notJson(text, file);
  const index = checkedIndex(json, file);
  return {
    planFile: join(folder, index.plan),
    report: report ?? join(folder, REPORT_FOLDER),
    claimsFiles: index.claims.map((name) => join(folder, name)),
    bundle: { folder, index },
  };
}

/** The file that has a lock, or else the one that looks like a plan. */
async function onlyPlanIn(folder: string, entries: readonly string[]): Promise<string> {
  const documents = entries.filter((name) => /\.(ya?ml|json)$/i.test(name));
  const plans = documents.filter((name) => entries.includes(lockFileOf(name)));
  if (plans.length === 0) {
    for (const name of documents.filter((document) => /^plan\.json$|\.ya?ml$/i.test(document))) {
      if ("inputs" in (await topKeysOf(join(folder, name)))) plans.push(name);
    }
  }
  if (plans.length === 1) return plans[0]!;
  const problem =
    plans.length > 1 ? `it holds several plans: ${listOf(plans)}.` : "it holds no plan.";
  throw new InputError(folder, problem, "Give a bundle, or a plan's file with --results.");
}

function onlyReportIn(folder: string, entries: readonly string[]): string | undefined {
  const reports = entries.filter(
    (name) => name === RESULTS_FILE || (name.endsWith("/") && isReport(join(folder, name))),
  );
  if (reports.length <= 1) return reports[0] && join(folder, reports[0]);
  throw new InputError(
    folder,
    `it holds several reports: ${listOf(reports)}.`,
    "Choose one with --results.",
  );
}

/** A harness also calls its log results.json, so a report needs another sign. */
function isReport(folder: string): boolean {
  const has = (name: string): boolean => pathExists(join(folder, name));
  const isAlone = (): boolean =>
    entriesOf(folder, []).length === 1 && /report|results/.test(basename(folder));
  return has(RESULTS_FILE) && ([MANIFEST, "index.html", "report.md"].some(has) || isAlone());
}
