import { isObject, isTextList, type JsonObject } from "../../io/json.js";
import { InputError } from "../../model/problems.js";
import { isWholeNumber } from "../json-logs.js";
import { statedTotalsIn, type StatedTotals } from "./summary-totals.js";

/** Task ids by outcome. An id occurs once for each evaluation. */
export interface TaskLists {
  resolved: string[];
  unresolved: string[];
  emptyPatch: string[];
}

/** One stage of an agent's evaluation. */
export interface Stage extends TaskLists {
  /** Any evaluations beyond those listed errored. */
  submitted: number;
  stated: StatedTotals;
}

/** An agent's `metadata.json`. */
export interface AgentMetadata {
  parent?: string;
  /** The task or goal that its attempt was given. */
  entry?: string;
  /** All that it aimed at: MGM may give two tasks, or one that the parent shares with a peer. */
  entries: string[];
  /** How MGM chose the entries. Other systems record no strategy. */
  strategy?: string;
  first?: Stage;
  /** Polyglot's second stage. */
  deep?: Stage;
}

export function toMetadata(json: JsonObject, label: string): AgentMetadata {
  const entries = entriesIn(json, label);
  return {
    parent: optionalText(json, "parent_commit", label),
    entry: optionalText(json, "entry", label),
    entries,
    strategy: optionalText(json, "self_improve_strategy", label),
    first: stageIn(json, "overall_performance", label),
    deep: stageIn(json, "overall_performance_deep", label),
  };
}

export function stagesOf({ first, deep }: AgentMetadata): Stage[] {
  return [first, deep].filter((stage) => stage !== undefined);
}

export function listedTasks({ resolved, unresolved, emptyPatch }: TaskLists): string[] {
  return resolved.concat(unresolved, emptyPatch);
}

function optionalText(json: JsonObject, key: string, label: string): string | undefined {
  const value = json[key] ?? undefined;
  if (value === undefined || typeof value === "string") return value;
  throw misshapen(label, key, "text");
}

function entriesIn(json: JsonObject, label: string): string[] {
  if (json.entries === undefined || json.entries === null) {
    const entry = optionalText(json, "entry", label) ?? optionalText(json, "shared_task", label);
    return entry === undefined ? [] : [entry];
  }
  if (isTextList(json.entries)) return json.entries;
  throw misshapen(label, "entries", "a list of task ids");
}

function stageIn(json: JsonObject, key: string, label: string): Stage | undefined {
  const stage = json[key] ?? {};
  if (!isObject(stage)) throw misshapen(label, key, "an object");
  if (Object.keys(stage).length === 0) return undefined;
  const taskIds = (listName: string): string[] => {
    const list = stage[listName];
    if (isTextList(list)) return list;
    throw misshapen(label, `${key}.${listName}`, "a list of task ids");
  };
  const lists = {
    resolved: taskIds("total_resolved_ids"),
    unresolved: taskIds("total_unresolved_ids"),
    emptyPatch: taskIds("total_emptypatch_ids"),
  };
  const submitted = stage.total_submitted_instances ?? 0;
  if (!isWholeNumber(submitted)) {
    throw misshapen(label, `${key}.total_submitted_instances`, "a whole number");
  }
  return {
    ...lists,
    submitted: Math.max(submitted, listedTasks(lists).length),
    stated: statedTotalsIn(stage),
  };
}

function misshapen(label: string, key: string, wanted: string): InputError {
  return new InputError(
    label,
    `"${key}" is missing or is not ${wanted}.`,
    "Restore the file as DGM wrote it.",
  );
}
