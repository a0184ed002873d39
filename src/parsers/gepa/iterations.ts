// Reads an `iterations/` tree, which has a folder for the seed and for each step.
import { isObject, readJson, type JsonObject } from "../../io/json.js";
import { join, type Source } from "../../io/source.js";
import { InputError, type Warn } from "../../model/problems.js";
import { count, listOf, quote } from "../../model/text.js";
import { FieldReader } from "./field-reader.js";
import type { History, Proposal } from "./history.js";

const META_FILE = "meta.json";
const SCORES_FILE = "val_scores.json";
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
  warn: Warn,
): Promise<History> {
  const iterations = await readIterations(source, folder, warn);
  const history: History = {
    label: source.label(folder),
    candidates: new Map(),
    proposals: [],
    idleSteps: 0,
    leakyCache: false,
  };
  for (const iteration of iterations.values()) {
    const parents = parentIndexes(iteration, iterations);
    const added: number[] = [];
    if (iteration.meta.accepted === true) {
      const index = candidateIndex(iteration);
      const validation = iteration.scoreFields.validation(iteration.scores, "the file");
      history.candidates.set(index, { parents, validation });
      added.push(index);
    }
    if (parents.length > 0) history.proposals.push(proposalOf(iteration, parents, added));
    else if (added.length === 0) history.idleSteps++;
  }
  history.proposals.sort((a, b) => a.step - b.step);
  return history;
}

/** The finished iterations, by their folders' names. */
async function readIterations(
  source: Source,
  folder: string,
  warn: Warn,
): Promise<Map<string, Iteration>> {
  const ids = source.list(folder).folders;
  const paths = ids.flatMap((id) => {
    const { files } = source.list(join(folder, id));
    const present = [META_FILE, SCORES_FILE].filter((file) => files.includes(file));
    return present.map((file) => join(folder, id, file));
  });
  const jsonAt = new Map<string, unknown>();
  await readJson(source, paths, warn, (json, path) => jsonAt.set(path, json));

  const isFinished = (id: string): boolean => jsonAt.has(join(folder, id, META_FILE));
  const unfinished = ids.filter((id) => !isFinished(id));
  if (unfinished.length > 0) {
    warn(
      "unrecorded-folders",
      `Folders without ${META_FILE} went unread. A run that is still going leaves these. ` +
        "Analyse it again when it ends.",
      `${source.label(folder)} (${count(unfinished.length, "folder")}: ${listOf(unfinished, 3)})`,
    );
  }

  const iterations = new Map<string, Iteration>();
  for (const id of ids.filter(isFinished)) {
    const metaPath = join(folder, id, META_FILE);
    const scoresPath = join(folder, id, SCORES_FILE);
    const meta = jsonAt.get(metaPath);
    const metaFields = new FieldReader(source.label(metaPath));
    iterations.set(id, {
      meta: isObject(meta) ? meta : metaFields.refuse("its content", "an object"),
      metaFields,
      scores: jsonAt.get(scoresPath),
      scoreFields: new FieldReader(source.label(scoresPath)),
    });
  }
  return iterations;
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
      `the parent ${quote(String(id))} has no folder.`,
      "Restore it, or give gepa_state.bin.",
    );
  });
}

function proposalOf({ meta, metaFields }: Iteration, parents: number[], added: number[]): Proposal {
  const isMerge = parents.length > 1;
  const minibatch = isMerge ? { shown: [], after: [] } : metaFields.minibatch(meta, SCORE_KEYS, "");
  return { step: metaFields.index(meta.trace_i, "trace_i"), parents, added, ...minibatch };
}
