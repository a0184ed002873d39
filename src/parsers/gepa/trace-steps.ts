// The entries of a trace, each of which is one step with its proposals.
import { isObject, type JsonObject } from "../../io/json.js";
import { sumBy } from "../../model/collections.js";
import type { LogAccount } from "../log-account.js";
import type { FieldReader } from "./field-reader.js";
import { MINIBATCH_SCORES, PROPOSALS, STEPS, type History, type Proposal } from "./history.js";
import { finiteNumber } from "./stated-totals.js";

const SCORE_KEYS = { before: "subsample_scores", after: "new_subsample_scores" };

/** A merge is tried on a few validation tasks, whose scores these repeat. */
const MERGE_SCORE_KEYS = [
  "id1_subsample_scores",
  "id2_subsample_scores",
  "new_program_subsample_scores",
];

/** One entry while it is read. `prefix` is the path to it within the file, for messages. */
interface Step {
  entry: JsonObject;
  step: number;
  prefix: string;
  fields: FieldReader;
  account: LogAccount;
}

export function readSteps(
  entries: readonly JsonObject[],
  key: string,
  fields: FieldReader,
  account: LogAccount,
): Pick<History, "proposals" | "idleSteps" | "steps"> {
  account.found(STEPS, entries.length);
  const proposalsByStep = entries.map((entry, step) => {
    const proposals = proposalsIn({ entry, step, prefix: `${key}[${step}].`, fields, account });
    if (proposals.length > 0) account.used(STEPS);
    else account.leftOut(STEPS, "that ended before a parent was chosen");
    return proposals;
  });
  return {
    proposals: proposalsByStep.flat(),
    idleSteps: proposalsByStep.filter((proposals) => proposals.length === 0).length,
    steps: entries.length,
  };
}

/** The state and each entry hold the number of their step, which counts from 0. */
export function stepsStatedBy(record: JsonObject | undefined): number | undefined {
  const last = finiteNumber(record?.i);
  return last === undefined ? undefined : last + 1;
}

function proposalsIn(at: Step): Proposal[] {
  const { entry, account } = at;
  const mergeScores = lengthOf(entry, MERGE_SCORE_KEYS);
  account.found(MINIBATCH_SCORES, mergeScores);
  account.leftOut(MINIBATCH_SCORES, "of merges, which are shown no task", mergeScores);

  const added = indexes(
    at,
    entry.new_program_indices ?? [entry.new_program_idx ?? []].flat(),
    "new_program_idx",
  );
  // A step that gives up a merge untried goes on to an ordinary proposal.
  const isUntried = mergeScores === 0 && SCORE_KEYS.before in entry;
  const merge = entry.merged === true && !isUntried ? mergeIn(at, added) : undefined;
  return merge ? [merge] : mutationsIn(at, added);
}

function mergeIn(at: Step, added: number[]): Proposal | undefined {
  const { entry, step, account } = at;
  // The third of the merged entities is the two parents' common ancestor.
  const parents = indexes(at, entry.merged_entities ?? [], "merged_entities").slice(0, 2);
  if (parents.length + added.length === 0) return undefined;
  account.found(PROPOSALS);
  const mergeTasks = lengthOf(entry, ["subsample_ids"]);
  return { step, parents, shown: [], after: [], added, mergeTasks };
}

/** From 0.1.4 a step may list several proposals as `tasks`. Otherwise the entry is its only one. */
function mutationsIn(at: Step, added: number[]): Proposal[] {
  const { entry, step, prefix, fields, account } = at;
  const tasks = fields.list(entry.tasks ?? [], `${prefix}tasks`);
  const records =
    tasks.length > 0 ? tasks : [{ ...entry, parent_idx: entry.selected_program_candidate }];
  const proposals: Proposal[] = [];
  for (const [index, record] of records.entries()) {
    if (!isObject(record)) return fields.refuse(`${prefix}tasks`, "a list of dicts");
    account.found(MINIBATCH_SCORES, lengthOf(record, Object.values(SCORE_KEYS)));
    if (record.parent_idx === undefined || record.parent_idx === null) continue;
    account.found(PROPOSALS);
    proposals.push({
      step,
      position: records.length > 1 ? index + 1 : undefined,
      parents: indexes(at, [record.parent_idx], "selected_program_candidate"),
      ...fields.minibatch(record, SCORE_KEYS, prefix),
      added,
    });
  }
  return proposals;
}

function indexes({ fields, prefix }: Step, value: unknown, key: string): number[] {
  return fields.list(value, prefix + key).map((index) => fields.index(index, prefix + key));
}

/** The length of a record's lists under these keys, together. */
function lengthOf(record: JsonObject, keys: readonly string[]): number {
  const values = keys.map((key) => record[key]);
  return sumBy(values, (value) => (Array.isArray(value) ? value.length : 0));
}
