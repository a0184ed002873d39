// Reads an `iterations/` tree, which has a folder for the seed and for each step.
import { isObject, readJson, type JsonObject } from "../../io/json.js";
import { join, type Source } from "../../io/source.js";
import { sumBy } from "../../model/collections.js";
import { InputError, type Warn } from "../../model/problems.js";
import { count, listOf, quote } from "../../model/text.js";
import type { LogAccount } from "../log-account.js";
import { FieldReader } from "./field-reader.js";
import { META_FILE, STATE_FILE } from "./gepa-files.js";
import {
  CANDIDATES,
  isMerge,
  MINIBATCH_SCORES,
  PROPOSALS,
  scoreCount,
  VALIDATION_SCORES,
  type History,
  type Proposal,
} from "./history.js";
import { keepKnownOrigins } from "./lost-origins.js";
import { finiteNumber } from "./stated-totals.js";

const SCORES_FILE = "val_scores.json";
const FOLDERS = "folders";
const SCORE_KEYS = { before: "subsample_scores_before", after: "subsample_scores_after" };

/** The two files of one folder, each with its reader. */
interface Iteration {
  meta: JsonObject;
  metaFields: FieldReader;
  scores: unknown;
  scoreFields: FieldReader;
}

export async function historyFromIterations(
  source: Source,
  folder: string,
  account: LogAccount,
  warn: Warn,
): Promise<History> {
  const iterations = await readIterations(source, folder, account, warn);
  const candidates = candidatesIn(iterations, account);
  const proposals = [...iterations.values()]
    .filter((iteration) => !isSeed(iteration))
    .map((iteration) => proposalOf(iteration, iterations))
    .sort((a, b) => a.step - b.step);
  const begun = proposals.filter((proposal) => proposal.parents.length > 0 || isMerge(proposal));
  account.found(PROPOSALS, begun.length);
  account.found(MINIBATCH_SCORES, sumBy(begun, scoreCount));

  const history: History = {
    label: source.label(folder),
    candidates,
    proposals: begun,
    idleSteps: proposals.length - begun.length,
    steps: new Set(proposals.map(({ step }) => step)).size,
    stated: { steps: (proposals.at(-1)?.step ?? -1) + 1 },
    faults: { leakyCache: false, stepsOpenToLeak: Infinity, misplacesIndexes: false },
  };
  keepKnownOrigins(history, account, warn);
  return history;
}

/** The finished iterations, by their folders' names. */
async function readIterations(
  source: Source,
  folder: string,
  account: LogAccount,
  warn: Warn,
): Promise<Map<string, Iteration>> {
  const ids = source.list(folder).folders;
  account.found(FOLDERS, ids.length);
  const paths = ids.flatMap((id) => {
    const { files } = source.list(join(folder, id));
    const present = [META_FILE, SCORES_FILE].filter((file) => files.includes(file));
    return present.map((file) => join(folder, id, file));
  });
  const jsonAt = new Map<string, unknown>();
  await readJson(source, paths, warn, (json, path) => jsonAt.set(path, json));

  // GEPA writes a candidate's scores after its other file.
  const isFinished = (id: string): boolean => {
    const meta = jsonAt.get(join(folder, id, META_FILE));
    const needsScores = isObject(meta) && meta.accepted === true;
    return needsScores ? jsonAt.has(join(folder, id, SCORES_FILE)) : meta !== undefined;
  };
  const unfinished = ids.filter((id) => !isFinished(id));
  account.leftOut(FOLDERS, "unfinished", unfinished.length);
  if (unfinished.length > 0) {
    warn(
      "unrecorded-folders",
      `Folders that lack ${META_FILE}, or a candidate's ${SCORES_FILE}, went unread. ` +
        "A run that is still going leaves these. Analyse it again when it ends.",
      `${source.label(folder)} (${count(unfinished.length, "folder")}: ${listOf(unfinished, 3)})`,
    );
  }

  const iterations = new Map<string, Iteration>();
  for (const id of ids.filter(isFinished)) {
    const metaPath = join(folder, id, META_FILE);
    const scoresPath = join(folder, id, SCORES_FILE);
    const meta = jsonAt.get(metaPath);
    const metaFields = new FieldReader(source.label(metaPath));
    account.used(FOLDERS);
    iterations.set(id, {
      meta: isObject(meta) ? meta : metaFields.refuse("its content", "an object"),
      metaFields,
      scores: jsonAt.get(scoresPath),
      scoreFields: new FieldReader(source.label(scoresPath)),
    });
  }
  return iterations;
}

function candidatesIn(
  iterations: ReadonlyMap<string, Iteration>,
  account: LogAccount,
): History["candidates"] {
  const candidates: History["candidates"] = new Map();
  const accepted = [...iterations.values()].filter(isAccepted);
  account.found(CANDIDATES, accepted.length);
  for (const iteration of accepted.sort((a, b) => candidateIndex(a) - candidateIndex(b))) {
    const { meta, metaFields, scores, scoreFields } = iteration;
    const index = candidateIndex(iteration);
    if (candidates.has(index)) {
      throw new InputError(
        metaFields.label,
        `another folder holds candidate ${index} too, as when two runs write to one place.`,
        `Give ${STATE_FILE}, or keep only one run's folders.`,
      );
    }
    const validation = scoreFields.validation(scores, "the file");
    account.found(VALIDATION_SCORES, validation.size);
    account.reconcile(
      `tasks of candidate ${index}`,
      finiteNumber(meta.num_val_scored),
      validation.size,
    );
    candidates.set(index, {
      parents: parentIndexes(iteration, iterations),
      validation,
      statedMean: finiteNumber(meta.avg_val_score),
      callsBefore: finiteNumber(meta.metric_calls_to_discover ?? meta.metric_calls_so_far),
    });
  }
  return candidates;
}

function isAccepted({ meta }: Iteration): boolean {
  return meta.accepted === true;
}

function isSeed(iteration: Iteration): boolean {
  return isAccepted(iteration) && candidateIndex(iteration) === 0;
}

function candidateIndex({ meta, metaFields }: Iteration): number {
  return metaFields.index(meta.candidate_idx, "candidate_idx");
}

function parentIndexes(
  { meta, metaFields }: Iteration,
  iterations: ReadonlyMap<string, Iteration>,
): number[] {
  return metaFields.list(meta.parent_iteration_ids, "parent_iteration_ids").map((id) => {
    const parent = iterations.get(String(id));
    if (parent) return candidateIndex(parent);
    throw new InputError(
      metaFields.label,
      `the parent ${quote(String(id))} has no folder, or only part of one.`,
      `Restore it, or give ${STATE_FILE}.`,
    );
  });
}

/** The folder of a merge names no parent, and has tasks without scores. */
function proposalOf(iteration: Iteration, iterations: ReadonlyMap<string, Iteration>): Proposal {
  const { meta, metaFields } = iteration;
  const step = metaFields.index(meta.trace_i, "trace_i");
  const parents = parentIndexes(iteration, iterations);
  const added = isAccepted(iteration) ? [candidateIndex(iteration)] : [];
  const mergeTasks = metaFields.list(meta.subsample_ids ?? [], "subsample_ids").length;
  const isMerged = parents.length > 1 || (parents.length === 0 && mergeTasks + added.length > 0);
  if (isMerged) return { step, parents, added, shown: [], after: [], mergeTasks };
  return { step, parents, added, ...metaFields.minibatch(meta, SCORE_KEYS, "") };
}
