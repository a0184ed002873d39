// The files that hold a memory, told apart by their names.
import { readTextFile } from "../../io/decode.js";
import { eachJsonLine } from "../../io/json.js";
import { baseName, join, type Source } from "../../io/source.js";
import { openAccount } from "../log-account.js";
import type { Disk } from "../read-context.js";
import { readJsonParts } from "./json-parts.js";
import { isMemoryRecord, MemoryCollector, toFilePatch } from "./memory-records.js";
import type { StreamContext } from "./stream-context.js";
import { originOf, type Origin } from "./stream-origin.js";
import { addWorkflows } from "./workflow-account.js";

const PATCH_LINES = "memory_patches.jsonl";

/** EvoMem keeps its patches two folders down, and the limit stops links that go in circles. */
const DEEPEST_IN_STORE = 3;

/** Reads a file's workflows, trajectories, bank or patches, and returns whether it had any. */
export async function readMemoryFile(
  source: Source,
  path: string,
  context: StreamContext,
): Promise<boolean> {
  const name = baseName(path);
  if (/\.txt$/i.test(name)) return readWorkflowFile(source, path, context);
  if (/\.(jsonl|ndjson)$/i.test(name)) return readRecordFile(source, path, context);
  if (!/\.(jsonl|ndjson)\.gz$/i.test(name)) return false;
  const { gunzipped } = await import("../../io/gzip.js");
  return readRecordFile(gunzipped(source), path, context);
}

export function isPatchFile(name: string): boolean {
  return /^patch_.*\.json$/.test(name);
}

/** Reads a folder's `patch_*.json` files, and returns how many were whole. */
export async function readPatchFiles(
  source: Source,
  folder: string,
  paths: readonly string[],
  context: StreamContext,
): Promise<number> {
  const account = openAccount(context, source.label(folder));
  account.found("patches", paths.length);
  const origin = originOf(source, paths[0]!, context.disk);
  const patches = await readJsonParts(source, paths, context.warn, (json, file) =>
    toFilePatch(json, file, origin),
  );
  for (const path of paths) {
    const patch = patches.get(path);
    if (patch) {
      context.data.patches.push(patch);
      account.used("patches");
    } else {
      account.leftOut("patches", "in a broken file");
    }
  }
  return patches.size;
}

export function isPatchStore(folderName: string): boolean {
  return folderName === "_evomem_store";
}

/** The files of patches in EvoMem's store, by their folders. Its other files are its working notes. */
export function patchFilesUnder(
  source: Source,
  folder: string,
  depth = 0,
): { folder: string; names: string[] }[] {
  const { files, folders } = source.list(folder);
  const names = files.filter((name) => name === PATCH_LINES || isPatchFile(name));
  const inner = depth < DEEPEST_IN_STORE ? folders : [];
  const below = inner.flatMap((name) => patchFilesUnder(source, join(folder, name), depth + 1));
  return [{ folder, names }, ...below];
}

async function readWorkflowFile(
  source: Source,
  path: string,
  context: StreamContext,
): Promise<boolean> {
  const file = source.label(path);
  const site = memoryOriginOf(source, path, context.disk).stem;
  const text = await readTextFile(source, path, context.warn);
  const siteIsKnown = context.data.workflows.some((workflow) => workflow.site === site);
  const hasWorkflows = addWorkflows(text, site, file, context);
  if (hasWorkflows && siteIsKnown) {
    context.warn(
      "runs-assumed",
      "An earlier file holds workflows of the same site, and both are taken as one memory. If " +
        "they are of different runs, that overstates the overlap: give one run at a time.",
      file,
    );
  }
  return hasWorkflows;
}

/** The first record decides whether the file is a memory, or perhaps a table of episodes. */
async function readRecordFile(
  source: Source,
  path: string,
  context: StreamContext,
): Promise<boolean> {
  const file = source.label(path);
  const origin = memoryOriginOf(source, path, context.disk);
  let collector: MemoryCollector | undefined;
  let isMemory: boolean | undefined;
  await source.read([path], (_, bytes) =>
    eachJsonLine(bytes, file, context.warn, (record, line) => {
      isMemory ??= isMemoryRecord(record);
      if (!isMemory) return;
      collector ??= new MemoryCollector(file, "line", origin, context);
      collector.add(record, line);
    }),
  );
  collector?.finish();
  return isMemory ?? false;
}

/** AWM writes the workflows that it induced to `<site>_neural.txt`. */
function memoryOriginOf(source: Source, path: string, disk: Disk): Origin {
  const { folders, stem } = originOf(source, path, disk);
  return { folders, stem: stem.replace(/_neural$/, "") };
}
