import { InputError, type Warn } from "../../model/problems.js";
import { count, listOf, quote } from "../../model/text.js";
import { isObject, readJson, type JsonObject } from "../../io/json.js";
import { join, type Source } from "../../io/source.js";
import { Fields, type History } from "./history.js";

export const ITERATIONS = "iterations";
export const META = "meta.json";
export const SCORES = "val_scores.json";

/** An `iterations/` tree: a folder for the seed and for each step. */
export async function fromIterations(source: Source, folder: string, warn: Warn): Promise<History> {
  const pathOf = (id: string, file: string): string => join(folder, id, file);
  const has = (id: string, file: string): boolean =>
    source.list(join(folder, id)).files.includes(file);
  const { folders } = source.list(folder);
  const files = new Map<string, unknown>();
  const paths = folders.flatMap((id) =>
    [META, SCORES].flatMap((file) => (has(id, file) ? pathOf(id, file) : [])),
  );
  await readJson(source, paths, warn, (json, path) => files.set(path, json));

  const unfinished = folders.filter((id) => !has(id, META));
  if (unfinished.length > 0) {
    warn(
      "unrecorded-folders",
      `${source.label(folder)}: ${count(unfinished.length, "folder")} without ${META} (${listOf(unfinished, 3)}) ` +
        "went unread. A run that is still going leaves these. Analyse it again when it ends.",
    );
  }

  const metas = new Map<string, { meta: JsonObject; fields: Fields }>();
  for (const id of folders.filter((own) => has(own, META))) {
    const meta = files.get(pathOf(id, META));
    const fields = new Fields(source.label(pathOf(id, META)));
    metas.set(id, {
      meta: isObject(meta) ? meta : fields.refuse("its content", "an object"),
      fields,
    });
  }
  const indexOf = (id: unknown, child: Fields): number => {
    const own = metas.get(String(id));
    if (own) return own.fields.index(own.meta.candidate_idx, "candidate_idx");
    throw new InputError(
      child.label,
      `the parent ${quote(String(id))} has no folder.`,
      "Restore it, or give gepa_state.bin.",
    );
  };

  const history: History = {
    label: source.label(folder),
    candidates: new Map(),
    proposals: [],
    idleSteps: 0,
    leakyCache: false,
  };
  for (const [id, { meta, fields }] of metas) {
    const parents = fields
      .list(meta.parent_iteration_ids, "parent_iteration_ids")
      .map((own) => indexOf(own, fields));
    const added = meta.accepted === true ? [indexOf(id, fields)] : [];
    for (const index of added) {
      const scores = new Fields(source.label(pathOf(id, SCORES)));
      history.candidates.set(index, {
        parents,
        validation: scores.validation(files.get(pathOf(id, SCORES)), "the file"),
      });
    }
    if (parents.length === 0) {
      if (added.length === 0) history.idleSteps++;
      continue;
    }
    const minibatch =
      parents.length > 1
        ? { shown: [], after: [] }
        : fields.minibatch(meta, ["subsample_scores_before", "subsample_scores_after"], "");
    history.proposals.push({
      step: fields.index(meta.trace_i, "trace_i"),
      parents,
      added,
      ...minibatch,
    });
  }
  history.proposals.sort((a, b) => a.step - b.step);
  return history;
}
