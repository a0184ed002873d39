// The records of a memory: ReasoningBank's items, an agent's trajectories and EvoMem's patches.
import { isObject, isTextList, type JsonObject } from "../../io/json.js";
import type { Bank, Patch } from "../../model/stream-data.js";
import { listOf } from "../../model/text.js";
import { idAt, malformed, textAt } from "../harness/log-fields.js";
import { openAccount, type LogAccount } from "../log-account.js";
import type { StreamContext } from "./stream-context.js";
import { runAt, type Origin } from "./stream-origin.js";
import { stepsIn } from "./workflows.js";

/** A record's keys tell what it is. ReasoningBank's web records are both items and trajectories. */
export function isMemoryRecord(record: JsonObject): boolean {
  return "memory_items" in record || "action_list" in record || "change_types" in record;
}

/** Adds the records of one file or table to the context's data. Its items make one bank. */
export class MemoryCollector {
  private readonly bankRecords: Bank["records"] = [];
  /** The numbers of the trajectories that have actions, but none that can be read. */
  private readonly unreadable: number[] = [];
  /** A record's place without its number, such as "shop.jsonl, line". */
  private readonly placePrefix: string;
  private readonly account: LogAccount;

  constructor(
    file: string,
    unit: "line" | "row",
    private readonly origin: Origin,
    private readonly context: StreamContext,
  ) {
    this.placePrefix = `${file}, ${unit}`;
    this.account = openAccount(context, file);
  }

  add(record: JsonObject, number: number): void {
    const place = `${this.placePrefix} ${number}`;
    if (!isMemoryRecord(record)) throw malformed(place, "memory_items");
    if ("memory_items" in record) this.addItems(record, place);
    if ("action_list" in record) this.addTrajectory(record, number, place);
    if ("change_types" in record) this.addPatch(record, place);
  }

  finish(): void {
    if (this.unreadable.length > 0) {
      this.context.warn(
        "incomplete-record",
        "No action of a trajectory is written like click('12') or [button] Go -> CLICK, so it " +
          "counts as not covered. Write actions as the workflows do.",
        `${this.placePrefix} ${listOf(this.unreadable.map(String), 3)}`,
      );
    }
    if (this.bankRecords.length === 0) return;
    const { folders, stem } = this.origin;
    const stemNamesRun = /(run|seed|trial)[-_]?\d+$/i.test(stem);
    const { system, run } = runAt(stemNamesRun ? [...folders, stem] : folders);
    this.context.data.banks.push({ name: stem, system, run, records: this.bankRecords });
  }

  private addItems(record: JsonObject, place: string): void {
    this.account.found("memories");
    const bankRecord = toBankRecord(record, place);
    this.bankRecords.push(bankRecord);
    if (bankRecord.items.length > 0) this.account.used("memories");
    else this.account.leftOut("memories", "without an item");
  }

  private addPatch(record: JsonObject, place: string): void {
    this.account.found("patches");
    this.context.data.patches.push(toChainPatch(record, place));
    this.account.used("patches");
  }

  private addTrajectory(record: JsonObject, number: number, place: string): void {
    this.account.found("trajectories");
    if (!Array.isArray(record.action_list)) throw malformed(place, "action_list");
    const actions = textsIn(record.action_list);
    const steps = stepsIn(actions);
    if (steps.length === 0 && actions.trim() !== "") this.unreadable.push(number);
    const site = "site" in record ? idAt(record, "site", place) : this.origin.stem;
    this.context.data.trajectories.push({ site, steps });
    if (steps.length > 0) this.account.used("trajectories");
    else this.account.leftOut("trajectories", "without a step, counted as not covered");
  }
}

const ITEM_HEADING = /^(?=[^\S\n]*(?:#+|\*\*)[^\S\n]*\**Memory[^\S\n]Item(?!s))/im;

/** ReasoningBank splits its text at blank lines, so the pieces are joined and split anew at headings. */
function toBankRecord(record: JsonObject, place: string): Bank["records"][number] {
  const pieces = [record.memory_items].flat();
  if (!isTextList(pieces)) throw malformed(place, "memory_items");
  const text = pieces.join("\n\n");
  const items = text.split(ITEM_HEADING).filter((item) => ITEM_HEADING.test(item));
  const headed = items.length > 0;
  if (!headed && text.trim() !== "") items.push(text);
  return { task: idAt(record, "task_id", place), status: textAt(record, "status"), items, headed };
}

/** A line of `memory_patches.jsonl`. */
function toChainPatch(record: JsonObject, place: string): Patch {
  if (!isTextList(record.change_types)) throw malformed(place, "change_types");
  return {
    chain: idAt(record, "family_id", place),
    types: record.change_types,
    text: textsIn([record.what_changed, record.why_changed]),
  };
}

/** A `patch_*.json` file, whose chain is the folder around `patches`. */
export function toFilePatch(json: unknown, file: string, { folders }: Origin): Patch {
  if (!isObject(json) || typeof json.patch_type !== "string") throw malformed(file, "patch_type");
  return {
    chain: folders.findLast((name) => name !== "patches")!,
    types: [json.patch_type],
    text: textsIn(json.changed_nodes),
  };
}

/** Every string inside a value, in order, each on a line. */
function textsIn(json: unknown): string {
  const texts: string[] = [];
  const pending = [json];
  while (pending.length > 0) {
    const value = pending.pop();
    if (typeof value === "string") {
      texts.push(value);
    } else if (typeof value === "object" && value !== null) {
      for (const inner of Object.values(value).reverse()) pending.push(inner);
    }
  }
  return texts.join("\n");
}
