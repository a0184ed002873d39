import { EMPTY_PATCH_MODE } from "../../model/failure-modes.js";
import { InputError, type Warn } from "../../model/problems.js";
import { RunBuilder } from "../../model/run-builder.js";
import type { Run } from "../../model/run.js";
import { count, listOf, quote } from "../../model/text.js";
import { isObject, readJson, splitJsonObjects, type JsonObject } from "../../io/json.js";
import { folderName, join, type Source } from "../../io/source.js";
import { readText } from "../../io/decode.js";
import type { ReadContext } from "../parser.js";

const ARCHIVE = "archive.jsonl";
const EVALUATION = /^(.+)_eval(?:_(val|test))?$/;

/** A report has HyperAgents' own two lists, or DGM's three. */
const LISTS = [
  { key: "question_ids_passed", score: 1 },
  { key: "question_ids_failed", score: 0 },
  { key: "total_resolved_ids", score: 1 },
  { key: "total_unresolved_ids", score: 0 },
  { key: "total_emptypatch_ids", score: 0, mode: EMPTY_PATCH_MODE },
];

const isId = (id: unknown): id is string | number =>
  typeof id === "string" || typeof id === "number";

export async function readHyperAgents(
  source: Source,
  folder: string,
  { warn }: ReadContext,
): Promise<Run[]> {
  const archive = await readArchive(source, join(folder, ARCHIVE), warn);
  const present = source.list(folder).folders.flatMap((name) => /^gen_(.+)$/.exec(name)?.[1] ?? []);
  const unrecorded = present.filter((id) => !archive.includes(id));
  if (archive.length < 2) {
    warn(
      "run-not-read",
      `${source.label(join(folder, ARCHIVE))} names no child yet, so this run was left out. Wait until its first generation ends.`,
    );
    return [];
  }
  if (unrecorded.length > 0) {
    warn(
      "unrecorded-folders",
      `${source.label(folder)}: ${ARCHIVE} doesn't name ${count(unrecorded.length, "generation")} (${listOf(unrecorded, 3)}), ` +
        "which went unread. A run that is still going leaves these. Analyse it again when it ends.",
    );
  }

  const metadataOf = (id: string): string => join(folder, `gen_${id}`, "metadata.json");
  const lost = archive.find(
    (id, step) =>
      !present.includes(id) ||
      (step > 0 && !source.list(join(folder, `gen_${id}`)).files.includes("metadata.json")),
  );
  if (lost !== undefined)
    throw new InputError(
      source.label(metadataOf(lost)),
      `it is missing, though ${ARCHIVE} names it.`,
      "Restore the folder.",
    );
  const metadata = new Map<string, JsonObject>();
  await readJson(source, archive.slice(1).map(metadataOf), warn, (json, path) =>
    metadata.set(path, isObject(json) ? json : {}),
  );

  const builder = new RunBuilder();
  const evaluated = await addOutcomes(builder, source, folder, archive, warn);
  for (const [step, child] of archive.slice(1).entries()) {
    const { parent_genid: parent, valid_parent: valid } = metadata.get(metadataOf(child))!;
    if (!isId(parent) || !archive.slice(0, step + 1).includes(String(parent))) {
      throw new InputError(
        source.label(metadataOf(child)),
        `"parent_genid" is not an earlier generation of ${ARCHIVE}.`,
        "Restore the file.",
      );
    }
    const viable = typeof valid === "boolean" ? valid : evaluated.has(child);
    builder.revisions.push({ step, parent: String(parent), child, targets: [], viable });
  }
  return [
    builder.build({
      name: folderName(source, folder),
      format: "hyperagents",
      draw: "none",
      simulated: false,
      repeatsOrdered: true,
    }),
  ];
}

/** Every line lists the archive so far. Ids mix "initial" and integers. */
async function readArchive(source: Source, path: string, warn: Warn): Promise<string[]> {
  const label = source.label(path);
  let text = "";
  await source.read([path], async (_, bytes) => void (text = await readText(bytes, label, warn)));
  const pieces = splitJsonObjects(text, /^\{/m, label);
  const last = pieces.findLast(({ value }) => value);
  if (last !== pieces.at(-1)) {
    warn(
      "incomplete-record",
      `${label}, line ${pieces.at(-1)!.line}: this record is cut off, so its generation was left out. Analyse the run again when it ends.`,
    );
  }
  const archive = last?.value!.archive ?? (last ? undefined : []);
  if (Array.isArray(archive) && archive.every(isId)) return [...new Set(archive.map(String))];
  throw new InputError(
    `${label}, line ${last!.line}`,
    '"archive" is missing or is not a list of ids.',
    "Restore the file.",
  );
}

/** Returns the agents that have any. Ids may recur between domains and splits, so both are part of a task's. */
async function addOutcomes(
  builder: RunBuilder,
  source: Source,
  folder: string,
  agents: string[],
  warn: Warn,
): Promise<Set<string>> {
  const reports = new Map<string, { agent: string; domain: string; split: string }>();
  for (const agent of agents) {
    const own = join(folder, `gen_${agent}`);
    for (const name of source.list(own).folders) {
      const [, domain, split = "train"] = EVALUATION.exec(name) ?? [];
      if (domain && source.list(join(own, name)).files.includes("report.json"))
        reports.set(join(own, name, "report.json"), { agent, domain, split });
    }
  }
  const evaluated = new Set<string>();
  const unlisted = new Set<string>();
  await readJson(source, [...reports.keys()], warn, (json, path) => {
    const { agent, domain, split } = reports.get(path)!;
    const lists = LISTS.filter(({ key }) => isObject(json) && key in json);
    if (lists.length === 0) unlisted.add(quote(domain));
    const seen = new Set<number>();
    for (const { key, score, mode } of lists) {
      const ids = (json as JsonObject)[key];
      if (!Array.isArray(ids) || !ids.every(isId))
        throw new InputError(
          source.label(path),
          `"${key}" is not a list of ids.`,
          "Restore the file.",
        );
      for (const id of ids) {
        const task = builder.task(`${domain}/${split}/${id}`);
        if (seen.has(task))
          throw new InputError(
            source.label(path),
            `it lists ${quote(String(id))} twice.`,
            "Write the run as tables, with repeats.",
          );
        seen.add(task);
        Object.assign(builder.tasks[task]!, { category: domain, split });
        builder.agent(agent).outcomes.push({ task, score, mode: builder.label(mode) });
        evaluated.add(agent);
      }
    }
  });
  if (unlisted.size > 0) {
    warn(
      "log-unscored",
      `${source.label(folder)}: reports of the domain ${listOf([...unlisted].sort())} list no tasks, so they were not used. Write their scores as tables to include them.`,
    );
  }
  return evaluated;
}
