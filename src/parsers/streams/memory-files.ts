// The files that hold a memory, told apart by their names.
import { readText } from "../../io/decode.js";
import { eachJsonLine, readJson } from "../../io/json.js";
import { baseName, type Source } from "../../io/source.js";
import type { Disk } from "../read-context.js";
import { isMemoryRecord, MemoryCollector, toFilePatch } from "./memory-records.js";
import type { StreamContext } from "./stream-context.js";
import { originOf, type Origin } from "./stream-origin.js";
import { workflowsIn } from "./workflows.js";

/** Reads a file's workflows, trajectories, bank or patches, and returns whether it had any. */
export async function readMemoryFile(
  source: Source,
  path: string,
  context: StreamContext,
): Promise<boolean> {
  const name = baseName(path);
  if (/\.txt$/i.test(name)) return readWorkflowFile(source, path, context);
  if (/\.(jsonl|ndjson)$/i.test(name)) return readRecordFile(source, path, context);
  if (!/^patch_.*\.json$/.test(name)) return false;
  await readJson(source, [path], context.warn, (json) => {
    const origin = originOf(source, path, context.disk);
    context.data.patches.push(toFilePatch(json, source.label(path), origin));
  });
  return true;
}

async function readWorkflowFile(
  source: Source,
  path: string,
  { data, warn, disk }: StreamContext,
): Promise<boolean> {
  const site = memoryOriginOf(source, path, disk).stem;
  const earlierWorkflows = data.workflows.length;
  await source.read([path], async (_, bytes) => {
    const text = await readText(bytes, source.label(path), warn);
    for (const workflow of workflowsIn(text)) data.workflows.push({ site, ...workflow });
  });
  return data.workflows.length > earlierWorkflows;
}

/** The first record decides whether the file is a memory, or perhaps a table of episodes. */
async function readRecordFile(
  source: Source,
  path: string,
  context: StreamContext,
): Promise<boolean> {
  const file = source.label(path);
  const origin = memoryOriginOf(source, path, context.disk);
  const collector = new MemoryCollector(`${file}, line`, origin, context);
  let isMemory: boolean | undefined;
  await source.read([path], (_, bytes) =>
    eachJsonLine(bytes, file, context.warn, (record, line) => {
      isMemory ??= isMemoryRecord(record);
      if (isMemory) collector.add(record, line);
    }),
  );
  collector.finish();
  return isMemory ?? false;
}

/** AWM writes the workflows that it induced to `<site>_neural.txt`. */
function memoryOriginOf(source: Source, path: string, disk: Disk): Origin {
  const { folders, stem } = originOf(source, path, disk);
  return { folders, stem: stem.replace(/_neural$/, "") };
}
