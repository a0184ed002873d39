import { InputError } from "../../model/problems.js";
import { isObject, isTextList, parseJson, type JsonObject } from "../../io/json.js";
import { isCount } from "./records.js";

export const NODE_FILE = "metadata.json";

/** The ids by outcome. An id occurs once for each evaluation. */
export interface Lists {
  resolved: string[];
  unresolved: string[];
  emptyPatch: string[];
}

/** One stage of an agent's evaluation. */
export interface Stage extends Lists {
  submitted: number;
}

/** An agent's `metadata.json`. */
export interface Node {
  parent?: string;
  entry?: string;
  /** All that it aimed at: MGM may give two tasks, or one that the parent shares with a peer. */
  entries: string[];
  /** MGM's. */
  strategy?: string;
  first?: Stage;
  /** Polyglot's second stage. */
  deep?: Stage;
}

/** Undefined where the file is not whole JSON, as when a run was killed while writing it. */
export function parseNode(text: string, label: string): Node | undefined {
  const json = parseJson(text, label);
  if (!isObject(json)) return undefined;
  const id = (key: string): string | undefined => {
    const value = json[key] ?? undefined;
    if (value === undefined || typeof value === "string") return value;
    throw misshapen(label, key, "text");
  };
  const entries = json.entries ?? [id("entry") ?? id("shared_task") ?? []].flat();
  if (!isTextList(entries)) throw misshapen(label, "entries", "a list of task ids");
  return {
    parent: id("parent_commit"),
    entry: id("entry"),
    entries,
    strategy: id("self_improve_strategy"),
    first: parseStage(json, "overall_performance", label),
    deep: parseStage(json, "overall_performance_deep", label),
  };
}

export function listed({ resolved, unresolved, emptyPatch }: Lists): string[] {
  return resolved.concat(unresolved, emptyPatch);
}

/** Every task that any of these agents lists, sorted. */
export function tasksOf(nodes: Iterable<Node>): string[] {
  const tasks = new Set<string>();
  for (const { first, deep } of nodes) {
    for (const stage of [first, deep]) if (stage) listed(stage).forEach((task) => tasks.add(task));
  }
  return [...tasks].sort();
}

function parseStage(node: JsonObject, key: string, label: string): Stage | undefined {
  const stage = node[key] ?? {};
  if (!isObject(stage)) throw misshapen(label, key, "an object");
  if (Object.keys(stage).length === 0) return undefined;
  const ids = (name: string): string[] => {
    const list = stage[name];
    if (isTextList(list)) return list;
    throw misshapen(label, `${key}.${name}`, "a list of task ids");
  };
  const lists = {
    resolved: ids("total_resolved_ids"),
    unresolved: ids("total_unresolved_ids"),
    emptyPatch: ids("total_emptypatch_ids"),
  };
  const submitted = stage.total_submitted_instances ?? 0;
  if (!isCount(submitted)) {
    throw misshapen(label, `${key}.total_submitted_instances`, "a whole number");
  }
  return { ...lists, submitted: Math.max(submitted, listed(lists).length) };
}

function misshapen(label: string, key: string, wanted: string): InputError {
  return new InputError(
    label,
    `"${key}" is missing or is not ${wanted}.`,
    "Restore the file as DGM wrote it.",
  );
}
