// The hashes of a plan's data, and how they differ from those that were recorded.
import { relative, sep } from "node:path";
import type { Hashes } from "../io/hashed-source.js";
import type { InputHash } from "../model/provenance.js";
import { compareText, count, listOf } from "../model/text.js";
import type { PathInput, Plan } from "../plan/plan.js";
import { writtenHeldOutPaths, writtenInputsOf } from "../plan/redirect.js";
import { canonicalPath, sha256, shortHash } from "./canonical.js";
import type { Change } from "./changes.js";

const MOST_FILES_LISTED = 1000;

/** Stands for the path of an input that is itself a file. */
const THE_INPUT_ITSELF = "-";

/** The keys of `hashes` are the very objects in `plan.inputs`, or else paths of held-out scores. */
export function inputHashes(plan: Plan, hashes: ReadonlyMap<PathInput, Hashes>): InputHash[] {
  const writtenInputs = writtenInputsOf(plan);
  const heldOutPaths = writtenHeldOutPaths(plan);
  const records = [...hashes].map(([input, fileHashes]) => {
    const written = writtenInputs[plan.inputs.indexOf(input)] ?? {
      path: heldOutPaths.get(input.path)!,
    };
    const name = "path" in written ? canonicalPath(written.path) : "simulate";
    return inputHash(name, input.path, fileHashes);
  });
  return records.sort((a, b) => compareText(a.input, b.input));
}

function inputHash(input: string, inputPath: string, fileHashes: Hashes): InputHash {
  const routes = [...fileHashes.keys()].map((label) => relative(inputPath, label).split(sep));
  const depth = sharedFolders(routes);
  const files = [...fileHashes.values()]
    .map((hash, index) => ({
      path: routes[index]!.slice(depth).join("/") || THE_INPUT_ITSELF,
      sha256: hash,
    }))
    .sort((a, b) => compareText(a.path, b.path));
  const listing = files.map((file) => `${file.sha256}  ${file.path}\n`).join("");
  return {
    input,
    sha256: sha256(listing),
    fileCount: files.length,
    files: files.length > MOST_FILES_LISTED ? undefined : files,
  };
}

/** How many leading folders all files share. An archive often wraps its files in one more. */
function sharedFolders(routes: readonly string[][]): number {
  const [first] = routes;
  if (!first) return 0;
  let depth = 0;
  while (routes.every((route) => route.length > depth + 1 && route[depth] === first[depth])) {
    depth++;
  }
  return depth;
}

/** Only an input that both sides know can have changed. */
export function dataChanges(before: readonly InputHash[], after: readonly InputHash[]): Change[] {
  return after.flatMap((current) => {
    const records = before.filter(({ input }) => input === current.input);
    const [recorded] = records;
    if (!recorded || records.some((record) => record.sha256 === current.sha256)) return [];
    const files = differingFiles(recorded, current);
    const detail = files.length > 0 ? `: ${listOf(files)}` : "";
    return {
      kind: "data",
      what: `The data of the input ${current.input} changed${detail}.`,
      before: describeHash(recorded),
      after: describeHash(current),
    };
  });
}

function differingFiles(recorded: InputHash, current: InputHash): string[] {
  if (!recorded.files || !current.files) return [];
  const before = new Map(recorded.files.map((file) => [file.path, file.sha256]));
  const after = new Map(current.files.map((file) => [file.path, file.sha256]));
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((path) => path !== THE_INPUT_ITSELF && before.get(path) !== after.get(path))
    .map((path) => {
      if (!before.has(path)) return `${path} (new)`;
      return after.has(path) ? path : `${path} (gone)`;
    });
}

function describeHash(record: InputHash): string {
  return `${shortHash(record.sha256)}, ${count(record.fileCount, "file")}`;
}
