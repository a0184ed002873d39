import { dirname, join, resolve, sep } from "node:path";
import type { Bank } from "../../model/stream-data.js";
import { listOf } from "../../model/text.js";
import { eachJsonLine, isObject, isTextList, readJson, type JsonObject } from "../../io/json.js";
import { baseName, type Source } from "../../io/source.js";
import { readText } from "../../io/decode.js";
import { idAt, malformed } from "../harness/log.js";
import { runAt } from "./folders.js";
import type { StreamContext } from "./read.js";
import { stepsIn, workflowsIn } from "./workflows.js";

/** Whether the file holds workflows, trajectories, a bank or patches, which have then been read. */
export async function readMemoryFile(
  source: Source,
  path: string,
  context: StreamContext,
): Promise<boolean> {
  const { data, warn } = context;
  const file = source.label(path);
  const name = baseName(path);
  // AWM writes its induced workflows to <site>_neural.txt.
  const stem = name.replace(/(_neural)?\.\w+$/, "");
  if (/\.txt$/i.test(name)) {
    const before = data.workflows.length;
    await source.read([path], async (_, bytes) => {
      for (const own of workflowsIn(await readText(bytes, file, warn)))
        data.workflows.push({ site: stem, ...own });
    });
    return data.workflows.length > before;
  }
  if (/^patch_.*\.json$/.test(name)) {
    await readJson(source, [path], warn, (json) => {
      if (!isObject(json) || typeof json.patch_type !== "string")
        throw malformed(file, "patch_type");
      const chain = resolve(file)
        .split(sep)
        .slice(0, -1)
        .findLast((part) => part !== "patches")!;
      data.patches.push({ chain, types: [json.patch_type], text: textIn(json.changed_nodes) });
    });
    return true;
  }
  if (!/\.(jsonl|ndjson)$/i.test(name)) return false;

  const bank: Bank = {
    name: stem,
    ...runAt(/(run|seed|trial)[-_]?\d+$/i.test(stem) ? join(dirname(file), stem) : dirname(file)),
    records: [],
  };
  const unread: number[] = [];
  let isMemory: boolean | undefined;
  await source.read([path], (_, bytes) =>
    eachJsonLine(bytes, file, warn, (record, line) => {
      const keys = ["memory_items", "action_list", "change_types"].filter((key) => key in record);
      if (!(isMemory ??= keys.length > 0)) return;
      const place = `${file}, line ${line}`;
      if (keys.length === 0) throw malformed(place, "memory_items");
      if ("memory_items" in record) bank.records.push(recordOf(record, place));
      if ("action_list" in record) {
        if (!Array.isArray(record.action_list)) throw malformed(place, "action_list");
        const actions = textIn(record.action_list);
        const steps = stepsIn(actions);
        if (steps.length === 0 && actions.trim() !== "") unread.push(line);
        data.trajectories.push({
          site: "site" in record ? idAt(record, "site", place) : stem,
          steps,
        });
      }
      if ("change_types" in record) {
        if (!isTextList(record.change_types)) throw malformed(place, "change_types");
        data.patches.push({
          chain: idAt(record, "family_id", place),
          types: record.change_types,
          text: textIn([record.what_changed, record.why_changed]),
        });
      }
    }),
  );
  if (unread.length > 0)
    warn(
      "incomplete-record",
      `${file}, line ${listOf(unread.map(String), 3)}: no action is written like click('12') or [button] Go -> CLICK, so the trajectory counts as not covered. Write actions as the workflows do.`,
    );
  if (bank.records.length > 0) data.banks.push(bank);
  return isMemory ?? false;
}

const ITEM = /^(?=[^\S\n]*(?:#+|\*\*)[^\S\n]*\**Memory[^\S\n]Item(?!s))/im;

/** ReasoningBank splits its text at blank lines, so the pieces are not the items. */
function recordOf(record: JsonObject, place: string): Bank["records"][number] {
  const pieces = [record.memory_items].flat();
  if (!isTextList(pieces)) throw malformed(place, "memory_items");
  const text = pieces.join("\n\n");
  const items = text.split(ITEM).filter((item) => ITEM.test(item));
  return {
    task: idAt(record, "task_id", place),
    status: typeof record.status === "string" ? record.status : undefined,
    items: items.length > 0 || text.trim() === "" ? items : [text],
    headed: items.length > 0,
  };
}

/** Every string in a value, a line each. */
function textIn(value: unknown): string {
  const texts = [] as string[];
  const pending = [value];
  while (pending.length > 0) {
    const next = pending.pop();
    if (typeof next === "string") texts.push(next);
    else if (typeof next === "object" && next !== null)
      for (const item of Object.values(next).reverse()) pending.push(item);
  }
  return texts.join("\n");
}
