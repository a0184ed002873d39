// The pickle and the JSON hold the same two things: the candidates, and a trace of every step.
import { isObject, type JsonObject } from "../../io/json.js";
import { Fields, type Candidate, type History, type Proposal } from "./history.js";

/** The contents of `gepa_state.bin`. */
export function fromState(state: unknown, label: string): History {
  const fields: Fields = new Fields(label);
  if (!isObject(state)) fields.refuse("its content", "a dict");
  const schema = state.validation_schema_version;
  return {
    label,
    candidates: candidatesOf(
      state,
      "parent_program_for_candidate",
      "prog_candidate_val_subscores",
      fields,
    ),
    ...proposalsOf(state.full_program_trace, "full_program_trace", fields),
    leakyCache: isObject(state.evaluation_cache) && (schema === 4 || schema === 5),
  };
}

/** `run_log.json`, with the JSON of `GEPAResult.to_dict()`. */
export function fromJson(
  trace: unknown,
  label: string,
  result: JsonObject,
  resultLabel: string,
): History {
  return {
    label,
    candidates: candidatesOf(result, "parents", "val_subscores", new Fields(resultLabel)),
    ...proposalsOf(trace, "the log", new Fields(label)),
    leakyCache: false,
  };
}

function candidatesOf(
  record: JsonObject,
  parentsKey: string,
  scoresKey: string,
  fields: Fields,
): History["candidates"] {
  const lineage = fields.list(record[parentsKey], parentsKey);
  const scores = fields.list(record[scoresKey], scoresKey);
  if (scores.length !== lineage.length) fields.refuse(scoresKey, `as long as ${parentsKey}`);
  return new Map(
    lineage.map((own, index): [number, Candidate] => {
      const key = `${parentsKey}[${index}]`;
      const parents = fields
        .list(own, key)
        .flatMap((id) => (id === null ? [] : fields.index(id, key)));
      return [
        index,
        { parents, validation: fields.validation(scores[index], `${scoresKey}[${index}]`) },
      ];
    }),
  );
}

function proposalsOf(
  trace: unknown,
  name: string,
  fields: Fields,
): Pick<History, "proposals" | "idleSteps"> {
  const steps = fields.list(trace, name).map((entry, index) => {
    const place = `${name}[${index}]`;
    return isObject(entry)
      ? stepOf(entry, index, `${place}.`, fields)
      : fields.refuse(place, "a dict");
  });
  return { proposals: steps.flat(), idleSteps: steps.filter((own) => own.length === 0).length };
}

function stepOf(entry: JsonObject, step: number, place: string, fields: Fields): Proposal[] {
  const indexes = (value: unknown, key: string): number[] =>
    fields.list(value, place + key).map((index) => fields.index(index, place + key));
  const added = indexes(
    entry.new_program_indices ?? [entry.new_program_idx ?? []].flat(),
    "new_program_idx",
  );
  if (entry.merged === true) {
    // The third of the merged entities is the two parents' common ancestor.
    const parents = indexes(entry.merged_entities ?? [], "merged_entities").slice(0, 2);
    if (parents.length + added.length > 0) return [{ step, parents, shown: [], after: [], added }];
  }
  const tasks = fields.list(entry.tasks ?? [], `${place}tasks`);
  const records =
    tasks.length > 0 ? tasks : [{ ...entry, parent_idx: entry.selected_program_candidate }];
  return records.flatMap((record, position) => {
    if (!isObject(record)) return fields.refuse(`${place}tasks`, "a list of dicts");
    if (record.parent_idx === undefined || record.parent_idx === null) return [];
    return {
      step,
      position: records.length > 1 ? position + 1 : undefined,
      parents: indexes([record.parent_idx], "selected_program_candidate"),
      ...fields.minibatch(record, ["subsample_scores", "new_subsample_scores"], place),
      added,
    };
  });
}
