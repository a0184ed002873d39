// Copies a plan's data into a bundle, and shows that the copy reads as the original does.
import { dirname, join, resolve, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Data } from "../engine/dataset.js";
import type { Hashes } from "../io/hashed-source.js";
import { routeOf } from "../io/routes.js";
import { distinct } from "../model/collections.js";
import { InputError } from "../model/problems.js";
import type { InputHash } from "../model/provenance.js";
import type { RunKey } from "../model/stream-data.js";
import { listOf } from "../model/text.js";
import { WarningLog } from "../model/warning-log.js";
import { copyReadFiles, type Copy } from "../node/copy-read-files.js";
import { isFolder, removeFolder, withoutModel } from "../node/plain-files.js";
import { readInputs } from "../node/read-inputs.js";
import { inputsOf, type PathInput, type Plan } from "../plan/plan.js";
import { writtenHeldOutPaths } from "../plan/redirect.js";
import type { BundleIndex } from "../review/bundle/bundle-index.js";
import { placementsOf, type LayoutRules } from "../review/bundle/data-layout.js";
import { inputHashes } from "../review/data-hashes.js";
import { withBundledData } from "./find-study.js";
import type { Hooks } from "./hooks.js";
import { readPlanData } from "./plan-data.js";

/** The ways to copy the data, tried in turn until a copy reads as the original does. The leanest is first. */
const WAYS_TO_COPY = [0, 1, 2, 3].flatMap((foldersAbove) => [
  { foldersAbove, hasStandIns: false },
  { foldersAbove, hasStandIns: true },
]);

type WayToCopy = (typeof WAYS_TO_COPY)[number];

export interface Workplace {
  planFile: string;
  /** The folder that becomes the bundle. It must not exist yet. */
  stage: string;
  scratch: string;
  takenNames: LayoutRules["takenNames"];
}

export interface BundledData {
  places: Pick<BundleIndex, "inputs" | "heldOut" | "data">;
  /** Each file's path in the bundle, with a plain file that holds its bytes. */
  files: Map<string, string>;
  hashes: InputHash[];
  hasStandIns: boolean;
}

interface PlanReading {
  data: Data;
  /** Each input and each path of held-out scores, with the absolute paths of the files read. */
  filesRead: Map<string, string[]>;
  hashes: InputHash[];
  warningCodes: string[];
}

export async function bundleData(
  plan: Plan,
  workplace: Workplace,
  hooks: Hooks,
): Promise<BundledData> {
  const { planFile, stage } = workplace;
  const original = await readingOf(plan, hooks);
  let obstacle: string | undefined;
  for (const way of WAYS_TO_COPY) {
    removeFolder(stage);
    const copied = await copyData(plan, original, workplace, way);
    obstacle = await obstacleIn(withBundledData(plan, copied.places, stage), original, stage);
    if (obstacle === undefined) return copied;
  }
  throw new InputError(
    planFile,
    `a copy of its data doesn't read as the original does, so nothing was written. ${obstacle}`,
    "Mend that, or export the data as tables and bundle a plan that reads those.",
  );
}

async function readingOf(given: Plan, { onProgress: progress }: Hooks): Promise<PlanReading> {
  // Hashes are kept under each input's object.
  const plan = { ...given, inputs: inputsOf(given) };
  const log = new WarningLog();
  const hashes = new Map<PathInput, Hashes>();
  const data = await readPlanData(plan, log, { progress, hashes }, readInputs);
  const filesRead = new Map<string, string[]>();
  for (const [{ path }, fileHashes] of hashes) {
    const files = [...fileHashes.keys()].map((label) => resolve(label));
    filesRead.set(path, [...(filesRead.get(path) ?? []), ...files]);
  }
  const warningCodes = distinct(log.list().map(({ code }) => code));
  return { data, filesRead, hashes: inputHashes(plan, hashes), warningCodes };
}

async function copyData(
  plan: Plan,
  { filesRead, hashes }: PlanReading,
  { planFile, stage, scratch, takenNames }: Workplace,
  { foldersAbove, hasStandIns }: WayToCopy,
): Promise<BundledData> {
  const inputPaths = inputsOf(plan).map((input) => ("path" in input ? input.path : null));
  const heldOutPaths = writtenHeldOutPaths(plan);
  const paths = distinct([...inputPaths.filter((path) => path !== null), ...heldOutPaths.keys()]);
  const sources = paths.map((path) => ({
    path: resolve(withoutModel(path)),
    files: filesRead.get(path) ?? [],
  }));
  const planFolder = dirname(resolve(planFile));
  const placements = placementsOf(sources, { planFolder, takenNames, foldersAbove });
  const copyOf = (from: string, index: number): Copy => ({
    from,
    to: join(stage, placements[index]!(from)),
  });

  const copies = sources.flatMap(({ files }, index) => files.map((file) => copyOf(file, index)));
  const folders = sources
    .map(({ path }, index) => copyOf(path, index))
    .filter(({ from }) => isFolder(from));
  const standInsFor = hasStandIns ? folders : undefined;
  const copied = await copyReadFiles(copies, { scratch, standInsFor });

  const inBundle = (path: string): string => routeOf(stage, path);
  const placeOf = (path: string): string => inBundle(copyOf(resolve(path), paths.indexOf(path)).to);
  const files = new Map([...copied].map(([path, file]) => [inBundle(path), file]));
  const places = {
    inputs: inputPaths.map((path) => (path === null ? null : placeOf(path))),
    heldOut: Object.fromEntries(
      [...heldOutPaths].map(([read, written]) => [written, placeOf(read)]),
    ),
    data: distinct([...files.keys()].map((path) => path.split("/")[0]!)).sort(),
  };
  return { places, files, hashes, hasStandIns };
}

/** A sentence on how the copy differs, if it does. */
async function obstacleIn(
  copiedPlan: Plan,
  original: PlanReading,
  stage: string,
): Promise<string | undefined> {
  let copy: PlanReading;
  try {
    copy = await readingOf(copiedPlan, {});
  } catch (error) {
    if (error instanceof InputError) return error.message.replaceAll(stage + sep, "");
    throw error;
  }
  const outside = [...copy.filesRead.values()].flat().find((file) => !file.startsWith(stage + sep));
  if (outside !== undefined) {
    return `A table names ${outside} by its absolute path, where it should give the path from its own folder.`;
  }
  const codes = distinct([...original.warningCodes, ...copy.warningCodes]).filter(
    (code) => original.warningCodes.includes(code) !== copy.warningCodes.includes(code),
  );
  if (codes.length > 0) return `Only one of them draws the warning ${listOf(codes)}.`;
  const isSame =
    isDeepStrictEqual(copy.hashes, original.hashes) &&
    isDeepStrictEqual(contentOf(copy.data), contentOf(original.data));
  return isSame ? undefined : "It depends on files that are not read, or on where it lies.";
}

/** The data, without the places that it came from. */
function contentOf({ runs, streams }: Data): unknown {
  const unplaced = (row: RunKey): RunKey => ({ ...row, place: "" });
  return {
    runs: runs.map(({ run, heldOut }) => [run, heldOut?.agents]),
    ...streams,
    episodes: streams?.episodes.map(unplaced),
    totals: streams?.totals.map(unplaced),
  };
}
