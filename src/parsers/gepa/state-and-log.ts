// The pickle and the JSON hold the same two things: the candidates, and a trace of every step.
import { isObject, type JsonObject } from "../../io/json.js";
import { groupBy } from "../../model/collections.js";
import type { LogAccount } from "../log-account.js";
import { FieldReader } from "./field-reader.js";
import { CANDIDATES, VALIDATION_SCORES, type Faults, type History } from "./history.js";
import {
  statedFrontMembers,
  statedFrontScores,
  finiteNumber,
  finiteNumbers,
} from "./stated-totals.js";
import { readSteps, stepsStatedBy } from "./trace-steps.js";

/** The cache came with schema 4, and keeps the two sets apart from schema 7. */
const FIRST_LEAKY_SCHEMA = 4;
const LAST_LEAKY_SCHEMA = 6;

/** The schema of GEPA 0.1.2 and 0.1.3. */
const MISPLACING_SCHEMA = 5;

/** The lists that have an item for each candidate. */
interface CandidateKeys {
  parents: string;
  scores: string;
  means: string;
  calls: string;
  texts: string;
}

const STATE_KEYS: CandidateKeys = {
  parents: "parent_program_for_candidate",
  scores: "prog_candidate_val_subscores",
  means: "program_full_scores_val_set",
  calls: "num_metric_calls_by_discovery",
  texts: "program_candidates",
};

const RESULT_KEYS: CandidateKeys = {
  parents: "parents",
  scores: "val_subscores",
  means: "val_aggregate_scores",
  calls: "discovery_eval_counts",
  texts: "candidates",
};

/** The JSON of `GEPAResult.to_dict()`. */
export interface ResultFile {
  json: JsonObject;
  label: string;
}

/** Reads the contents of `gepa_state.bin`. */
export function historyFromState(state: unknown, label: string, account: LogAccount): History {
  const fields: FieldReader = new FieldReader(label);
  if (!isObject(state)) fields.refuse("its content", "a dict");
  const candidates = candidatesIn(state, STATE_KEYS, fields, account);
  const entries = entriesOf(state.full_program_trace, "full_program_trace", fields);
  const schema = finiteNumber(state.validation_schema_version) ?? 0;
  return {
    label,
    candidates,
    ...readSteps(entries, "full_program_trace", fields, account),
    stated: {
      steps: stepsStatedBy(state),
      fullEvaluations: finiteNumber(state.num_full_ds_evals),
      metricCalls: finiteNumber(state.total_num_evals),
      // From schema 4 on, a cache or an adapter may spare calls or add some.
      oneCallAScore: schema < FIRST_LEAKY_SCHEMA,
      frontScores: statedFrontScores(state.pareto_front_valset, fields),
      frontMembers: statedFrontMembers(state.program_at_pareto_front_valset, fields),
    },
    faults: faultsOf(schema, isObject(state.evaluation_cache), entries),
  };
}

/** Reads the contents of `run_log.json`, which is the trace, with the result's candidates. */
export function historyFromLog(
  trace: unknown,
  label: string,
  { json, label: resultLabel }: ResultFile,
  account: LogAccount,
): History {
  const fields = new FieldReader(label);
  const resultFields = new FieldReader(resultLabel);
  const candidates = candidatesIn(json, RESULT_KEYS, resultFields, account);
  const entries = entriesOf(trace, "the log", fields);
  return {
    label,
    candidates,
    ...readSteps(entries, "the log", fields, account),
    stated: {
      steps: stepsStatedBy(entries.at(-1)),
      fullEvaluations: finiteNumber(json.num_full_val_evals),
      metricCalls: finiteNumber(json.total_metric_calls),
      best: finiteNumber(json.best_idx),
      frontMembers: statedFrontMembers(json.per_val_instance_best_candidates, resultFields),
    },
    // Neither file tells the state's schema, or whether there was a cache.
    faults: { leakyCache: false, stepsOpenToLeak: Infinity, misplacesIndexes: lacksTasks(entries) },
  };
}

function entriesOf(trace: unknown, key: string, fields: FieldReader): JsonObject[] {
  return fields
    .list(trace, key)
    .map((entry, step) => (isObject(entry) ? entry : fields.refuse(`${key}[${step}]`, "a dict")));
}

/** A resumed run has the schema of the version that saved it last. */
function faultsOf(schema: number, hasCache: boolean, entries: readonly JsonObject[]): Faults {
  const misplacesIndexes = (schema === 0 || schema >= MISPLACING_SCHEMA) && lacksTasks(entries);
  if (schema < FIRST_LEAKY_SCHEMA)
    return { leakyCache: false, stepsOpenToLeak: 0, misplacesIndexes };
  if (schema <= LAST_LEAKY_SCHEMA) {
    return { leakyCache: hasCache, stepsOpenToLeak: Infinity, misplacesIndexes };
  }
  // GEPA numbers the steps of an older run that it resumes, and gives its own steps random ids.
  const olderSteps = entries.filter((entry, step) => entry.iteration_id === String(step + 1));
  return { leakyCache: false, stepsOpenToLeak: olderSteps.length, misplacesIndexes };
}

/** Whether some step was written before 0.1.4, which lists each proposal under `tasks`. */
function lacksTasks(entries: readonly JsonObject[]): boolean {
  return entries.some((entry) => "selected_program_candidate" in entry && !("tasks" in entry));
}

function candidatesIn(
  record: JsonObject,
  keys: CandidateKeys,
  fields: FieldReader,
  account: LogAccount,
): History["candidates"] {
  const parentLists = fields.list(record[keys.parents], keys.parents);
  const scores = fields.list(record[keys.scores], keys.scores);
  if (scores.length !== parentLists.length)
    fields.refuse(keys.scores, `as long as ${keys.parents}`);
  account.found(CANDIDATES, parentLists.length);
  const means = finiteNumbers(record[keys.means]);
  const calls = finiteNumbers(record[keys.calls]);
  const originals = originalsIn(record[keys.texts], fields);

  const candidates: History["candidates"] = new Map();
  for (const [index, parentList] of parentLists.entries()) {
    const key = `${keys.parents}[${index}]`;
    // The seed's only parent is None.
    const parents = fields.list(parentList, key).filter((parent) => parent !== null);
    const validation = fields.validation(scores[index], `${keys.scores}[${index}]`);
    account.found(VALIDATION_SCORES, validation.size);
    candidates.set(index, {
      parents: parents.map((parent) => fields.index(parent, key)),
      validation,
      statedMean: means[index],
      callsBefore: calls[index],
      original: originals.get(index),
    });
  }
  return candidates;
}

/** For each candidate whose text an earlier one has too, the first such. A text is a dict of parts. */
function originalsIn(texts: unknown, fields: FieldReader): Map<number, number> {
  // A pickle may refer to one long part many times, so parts are compared by number.
  const numbers = new Map<unknown, number>();
  const numberOf = (part: unknown): number => {
    if (!numbers.has(part)) numbers.set(part, numbers.size);
    return numbers.get(part)!;
  };
  const keys = fields
    .entries(texts)
    .map(([, text]) => fields.entries(text).flat().map(numberOf).join());
  const originals = new Map<number, number>();
  for (const [key, [first, ...twins]] of groupBy(keys.keys(), (index) => keys[index])) {
    if (key === "") continue;
    for (const twin of twins) originals.set(twin, first!);
  }
  return originals;
}
