// The pickle and the JSON hold the same two things: the candidates, and a trace of every step.
import { isObject, type JsonObject } from "../../io/json.js";
import { FieldReader } from "./field-reader.js";
import type { History, Proposal } from "./history.js";

const SCORE_KEYS = { before: "subsample_scores", after: "new_subsample_scores" };

/** The JSON of `GEPAResult.to_dict()`. */
export interface ResultFile {
  json: JsonObject;
  label: string;
}

/** Reads the contents of `gepa_state.bin`. */
export function historyFromState(state: unknown, label: string): History {
  const fields: FieldReader = new FieldReader(label);
  if (!isObject(state)) fields.refuse("its content", "a dict");
  const schema = state.validation_schema_version;
  return {
    label,
    candidates: candidatesIn(
      state,
      "parent_program_for_candidate",
      "prog_candidate_val_subscores",
      fields,
    ),
    ...readTrace(state.full_program_trace, "full_program_trace", fields),
    leakyCache: isObject(state.evaluation_cache) && (schema === 4 || schema === 5),
  };
}

/** Reads the contents of `run_log.json`, which is the trace, with the result's candidates. */
export function historyFromLog(trace: unknown, label: string, result: ResultFile): History {
  const resultFields = new FieldReader(result.label);
  return {
    label,
    candidates: candidatesIn(result.json, "parents", "val_subscores", resultFields),
    ...readTrace(trace, "the log", new FieldReader(label)),
    leakyCache: false,
  };
}

function candidatesIn(
  record: JsonObject,
  parentsKey: string,
  scoresKey: string,
  fields: FieldReader,
): History["candidates"] {
  const parentLists = fields.list(record[parentsKey], parentsKey);
  const scores = fields.list(record[scoresKey], scoresKey);
  if (scores.length !== parentLists.length) fields.refuse(scoresKey, `as long as ${parentsKey}`);

  const candidates: History["candidates"] = new Map();
  for (const [index, parentList] of parentLists.entries()) {
    const key = `${parentsKey}[${index}]`;
    // The seed's only parent is None.
    const parents = fields.list(parentList, key).filter((parent) => parent !== null);
    candidates.set(index, {
      parents: parents.map((parent) => fields.index(parent, key)),
      validation: fields.validation(scores[index], `${scoresKey}[${index}]`),
    });
  }
  return candidates;
}

function readTrace(
  trace: unknown,
  key: string,
  fields: FieldReader,
): Pick<History, "proposals" | "idleSteps"> {
  const proposalsByStep = fields.list(trace, key).map((entry, step) => {
    const entryKey = `${key}[${step}]`;
    if (!isObject(entry)) return fields.refuse(entryKey, "a dict");
    return proposalsIn(entry, step, `${entryKey}.`, fields);
  });
  return {
    proposals: proposalsByStep.flat(),
    idleSteps: proposalsByStep.filter((proposals) => proposals.length === 0).length,
  };
}

/** The proposals of one step. `prefix` is the path to its entry within the file, for messages. */
function proposalsIn(
  entry: JsonObject,
  step: number,
  prefix: string,
  fields: FieldReader,
): Proposal[] {
  const indexes = (value: unknown, key: string): number[] =>
    fields.list(value, prefix + key).map((index) => fields.index(index, prefix + key));
  const added = indexes(
    entry.new_program_indices ?? [entry.new_program_idx ?? []].flat(),
    "new_program_idx",
  );
  if (entry.merged === true) {
    // The third of the merged entities is the two parents' common ancestor.
    const parents = indexes(entry.merged_entities ?? [], "merged_entities").slice(0, 2);
    if (parents.length + added.length > 0) return [{ step, parents, shown: [], after: [], added }];
  }

  // From 0.1.4 a step may list several proposals as `tasks`. Otherwise the entry is its only one.
  const tasks = fields.list(entry.tasks ?? [], `${prefix}tasks`);
  const records =
    tasks.length > 0 ? tasks : [{ ...entry, parent_idx: entry.selected_program_candidate }];
  const proposals: Proposal[] = [];
  for (const [index, record] of records.entries()) {
    if (!isObject(record)) return fields.refuse(`${prefix}tasks`, "a list of dicts");
    if (record.parent_idx === undefined || record.parent_idx === null) continue;
    proposals.push({
      step,
      position: records.length > 1 ? index + 1 : undefined,
      parents: indexes([record.parent_idx], "selected_program_candidate"),
      ...fields.minibatch(record, SCORE_KEYS, prefix),
      added,
    });
  }
  return proposals;
}
