// Reads `gen_<id>/<domain>_eval[_val|_test]/report.json`, which hold the agents' outcomes.
import { isObject, readJson, type JsonObject } from "../../io/json.js";
import { join, type Source } from "../../io/source.js";
import { EMPTY_PATCH_MODE } from "../../model/failure-modes.js";
import { InputError, type Warn } from "../../model/problems.js";
import type { RunBuilder } from "../../model/run-builder.js";
import { listOf, quote } from "../../model/text.js";
import { generationFolder, isId } from "./hyperagents-files.js";

const EVALUATION_FOLDER = /^(.+)_eval(?:_(val|test))?$/;
const REPORT_FILE = "report.json";

/** A report has HyperAgents' own two lists, or DGM's three. */
const TASK_LISTS = [
  { key: "question_ids_passed", score: 1 },
  { key: "question_ids_failed", score: 0 },
  { key: "total_resolved_ids", score: 1 },
  { key: "total_unresolved_ids", score: 0 },
  { key: "total_emptypatch_ids", score: 0, mode: EMPTY_PATCH_MODE },
];

/** What a report's path says of it. */
interface ReportSubject {
  agent: string;
  domain: string;
  split: string;
}

/** Adds these agents' outcomes. One that has none is not added to the builder. */
export async function addReportedOutcomes(
  builder: RunBuilder,
  source: Source,
  runFolder: string,
  agents: readonly string[],
  warn: Warn,
): Promise<void> {
  const subjectAt = findReports(source, runFolder, agents);
  const unusedDomains = new Set<string>();
  await readJson(source, [...subjectAt.keys()], warn, (json, path) => {
    const subject = subjectAt.get(path)!;
    if (isObject(json) && TASK_LISTS.some(({ key }) => key in json)) {
      addReport(builder, json, subject, source.label(path));
    } else {
      unusedDomains.add(quote(subject.domain));
    }
  });
  if (unusedDomains.size === 0) return;
  warn(
    "log-unscored",
    "Some domains' reports list no tasks, so they were not used. To include them, export the " +
      "run and add their scores to outcomes.csv.",
    `${source.label(runFolder)} (${listOf([...unusedDomains].sort())})`,
  );
}

function findReports(
  source: Source,
  runFolder: string,
  agents: readonly string[],
): Map<string, ReportSubject> {
  const subjectAt = new Map<string, ReportSubject>();
  for (const agent of agents) {
    const agentFolder = generationFolder(runFolder, agent);
    for (const name of source.list(agentFolder).folders) {
      const [, domain, split = "train"] = EVALUATION_FOLDER.exec(name) ?? [];
      if (domain && source.list(join(agentFolder, name)).files.includes(REPORT_FILE)) {
        subjectAt.set(join(agentFolder, name, REPORT_FILE), { agent, domain, split });
      }
    }
  }
  return subjectAt;
}

function addReport(
  builder: RunBuilder,
  report: JsonObject,
  { agent, domain, split }: ReportSubject,
  label: string,
): void {
  const seen = new Set<number>();
  for (const { key, score, mode } of TASK_LISTS) {
    if (!(key in report)) continue;
    const ids = report[key];
    if (!Array.isArray(ids) || !ids.every(isId)) {
      throw new InputError(label, `"${key}" is not a list of ids.`, "Restore the file.");
    }
    for (const id of ids) {
      // Ids may recur between domains and splits, so both are part of a task's.
      const task = builder.task(`${domain}/${split}/${id}`);
      if (seen.has(task)) {
        throw new InputError(
          label,
          `it lists ${quote(String(id))} twice.`,
          "Write the run as tables, with repeats.",
        );
      }
      seen.add(task);
      builder.tasks[task]!.category = domain;
      builder.tasks[task]!.split = split;
      builder.agent(agent).outcomes.push({ task, score, mode: builder.label(mode) });
    }
  }
}
