import { basename, join, resolve, sep } from "node:path";
import type { Results } from "../analysis/results.js";
import type { FigureFormat } from "../model/figure-settings.js";
import { withTextReplaced } from "../model/plain-json.js";
import { InputError } from "../model/problems.js";
import type { InputHash } from "../model/provenance.js";
import { VERSION } from "../model/version.js";
import { checkBundleOutput, deliverBundle, packSealed } from "../node/bundle-file.js";
import { chunksOf } from "../node/folder-source.js";
import { hashOfFile } from "../node/manifest.js";
import { leavesOf } from "../node/pack.js";
import { copyInto, writeTexts } from "../node/plain-files.js";
import { readLock } from "../node/read-lock.js";
import { withScratch } from "../node/scratch.js";
import { copyStoredReport } from "../node/stored-report.js";
import { readTextFile } from "../node/text-file.js";
import { pathsOf, type Plan } from "../plan/plan.js";
import {
  INDEX_FILE,
  MOVED_INPUTS_FOLDER,
  NOTE_FILE,
  REPORT_FOLDER,
  type BundleIndex,
} from "../review/bundle/bundle-index.js";
import { privateTextIn, type PrivateText } from "../review/bundle/private-text.js";
import { canonicalPlan } from "../review/canonical.js";
import { changesSince, lockFileOf } from "../review/lock.js";
import { originChanges } from "../review/stored-origin.js";
import type { VerifiedLock } from "../review/verify-lock.js";
import { bundleData, type BundledData } from "./bundle-data.js";
import { claimsBeside, planNamedBy } from "./find-claims.js";
import { withBundledData } from "./find-study.js";
import type { Hooks } from "./hooks.js";
import { loadPlanFor, runPlan, type DataCopy } from "./plans.js";
import { REPLICATION_FOLDER, REPLICATION_SCRIPT } from "./replication.js";
import { loadResults, writeReport } from "./reports.js";
import { derivedFiles } from "./verify-bundle.js";
import type { WriteHooks } from "./written.js";

export interface BundleOptions extends DataCopy {
  /** A stored report to pack: its folder, or its results.json. Without it, one is made afresh. */
  results?: string;
  /** Claims files to pack, in place of those beside the plan. */
  claims?: readonly string[];
  /** For a report that is made afresh. */
  figureFormats?: readonly FigureFormat[];
  /** Says what would be packed, and writes nothing. */
  dryRun?: boolean;
}

export interface BundleContents {
  /** The paths in the zip. */
  files: string[];
  /** What the files may hold that isn't meant to be published. A search can miss some. */
  privateText: PrivateText[];
  /** What an audit of the bundle will find, and what else its author should know. */
  cautions: string[];
}

export interface Bundled extends BundleContents {
  schemaVersion: 1;
  /** The zip's size and SHA-256. Absent after a dry run. */
  zip?: { bytes: number; sha256: string };
}

export interface BundleHooks extends Hooks, WriteHooks {
  /** Is called before anything is written. */
  beforePacking?: (contents: BundleContents) => void;
}

const OUR_NAMES = [
  INDEX_FILE,
  NOTE_FILE,
  REPORT_FOLDER,
  MOVED_INPUTS_FOLDER,
  REPLICATION_SCRIPT,
  REPLICATION_FOLDER,
];

/** Packs a plan with its lock, data, report and claims as one zip, which `auditPlan` can check alone. */
export async function bundlePlan(
  file: string,
  out: string,
  options: BundleOptions = {},
  hooks: BundleHooks = {},
): Promise<Bundled> {
  const { results: report, figureFormats, dryRun } = options;
  if (report !== undefined && figureFormats) {
    throw new InputError(
      "--figure-formats",
      "a stored report is packed as it is.",
      "Leave this out, or leave out --results.",
    );
  }
  const plan = await loadPlanFor(file, options);
  const lock = await readLock(file);
  const claims = options.claims
    ? await checkedClaims(options.claims, file)
    : await claimsBeside(file);
  const documents = [file, ...(lock ? [lockFileOf(file)] : []), ...claims];
  const takenNames = namesAtTop(documents);
  const inputs = [...documents, ...pathsOf(plan)];
  checkBundleOutput(out, inputs);
  const stored = report === undefined ? undefined : await loadResults(report);

  return withScratch(async (scratch) => {
    const stage = resolve(scratch, "unpacked-bundle");
    const data = await bundleData(plan, { planFile: file, stage, scratch, takenNames }, hooks);
    const index: BundleIndex = {
      bundleVersion: 1,
      tool: VERSION,
      plan: basename(file),
      claims: claims.map((path) => basename(path)),
      ...data.places,
    };
    const bundledPlan = withBundledData(plan, index, stage);
    const reportFolder = join(stage, REPORT_FOLDER);
    const results = stored ?? (await freshResults(bundledPlan, stage, hooks));
    if (report === undefined) await writeReport(results, reportFolder, { figureFormats });
    else copyStoredReport(report, reportFolder);
    copyInto(stage, documents);
    const derived = await derivedFiles(bundledPlan, results, index);
    writeTexts(stage, derived.set(INDEX_FILE, `${JSON.stringify(index, null, 2)}\n`));

    const contents = {
      files: leavesOf(stage),
      privateText: privateTextOf(stage, data, documents),
      cautions: [...auditCautions(plan, lock, data.hashes, stored), ...dataCautions(data)],
    };
    hooks.beforePacking?.(contents);
    if (dryRun) return { schemaVersion: 1, ...contents };

    const zip = join(scratch, "bundle.zip");
    await packSealed(stage, zip);
    const { aroundWrite = (write) => write() } = hooks;
    aroundWrite(() => deliverBundle(zip, out, inputs));
    return {
      schemaVersion: 1,
      ...contents,
      zip: { bytes: chunksOf(zip).size(), sha256: hashOfFile(zip)! },
    };
  });
}

async function checkedClaims(files: readonly string[], planFile: string): Promise<string[]> {
  const { parseClaims } = await import("../review/claims/claims-file.js");
  for (const file of files) {
    parseClaims(await readTextFile(file, "yaml"), file);
    const named = await planNamedBy(file);
    if (named === undefined || resolve(named) === resolve(planFile)) continue;
    throw new InputError(
      file,
      `these claims are about ${named}, not ${planFile}.`,
      "Correct their plan, or leave them out.",
    );
  }
  return [...files];
}

/** In lower case, since some disks don't tell the cases apart. */
function namesAtTop(documents: readonly string[]): string[] {
  const names = OUR_NAMES.map((name) => name.toLowerCase());
  for (const file of documents) {
    const name = basename(file).toLowerCase();
    if (names.includes(name)) {
      throw new InputError(file, "another file of the bundle has this name.", "Rename it.");
    }
    names.push(name);
  }
  return names;
}

/** Results name their logs, and must do so alike wherever the bundle is made. */
async function freshResults(plan: Plan, stage: string, hooks: Hooks): Promise<Results> {
  return withTextReplaced(await runPlan(plan, hooks), stage + sep, "");
}

/** All else in a bundle is made from the data and the results. */
function privateTextOf(
  stage: string,
  data: BundledData,
  documents: readonly string[],
): PrivateText[] {
  const names = [...documents.map((file) => basename(file)), `${REPORT_FOLDER}/results.json`];
  return privateTextIn([
    ...[...data.files].map(([name, file]) => ({ name, bytes: chunksOf(file), isData: true })),
    ...names.map((name) => ({ name, bytes: chunksOf(join(stage, name)), isData: false })),
  ]);
}

function auditCautions(
  plan: Plan,
  lock: VerifiedLock | undefined,
  inputs: InputHash[],
  stored: Results | undefined,
): string[] {
  if (!lock) return ["The plan has no lock, so the bundle's audit will fail. Run lock first."];
  const canonical = canonicalPlan(plan);
  const [first] = lock.flaws[0]
    ? lock.flaws
    : [
        ...changesSince(lock.entries, { plan: canonical, inputs }),
        ...(stored ? originChanges(stored.provenance, canonical, lock.entries, inputs) : []),
      ];
  return first ? [`The bundle's audit will fail. ${first.what}`] : [];
}

function dataCautions({ hasStandIns }: BundledData): string[] {
  if (!hasStandIns) return [];
  return [
    "Reading this data depends on files that are only seen to be there. Those that lie beside " +
      "a file that was read are packed empty, so their names show.",
  ];
}
