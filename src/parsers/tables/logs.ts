// Outcomes from the harness logs that the agents table names.
import { existsSync } from "node:fs";
import { isAbsolute, join as joinOnDisk, posix } from "node:path";
import { distinct, groupBy } from "../../model/collections.js";
import { ERROR_MODE } from "../../model/failure-modes.js";
import { InputError } from "../../model/problems.js";
import { quote } from "../../model/text.js";
import { baseName } from "../../io/source.js";
import { logsAt } from "../harness/at-path.js";
import { HARNESS_NAMES, logInFile, logsInFolder } from "../harness/find.js";
import type { Log } from "../harness/log.js";
import { metricsOf, scoresOf, type Scored } from "../harness/scores.js";
import type { LogRow, RunDraft, Study } from "./draft.js";

type Sourced = Scored & { file: string; row: LogRow; repeatLabel: string };

export async function readLogs(study: Study): Promise<void> {
  const { context } = study;
  const entries: Sourced[] = [];
  for (const row of study.logRows) {
    for (const log of await logsOf(row, study)) {
      // A scoring named after one of the log's metrics means that metric.
      const implied = metricsOf(log).find((metric) => metric === row.scoring);
      const metric = row.metric ?? implied;
      const { scored, summary } = scoresOf(log, metric ? [metric] : context.metrics, context.warn);
      context.logs.push({ ...summary, agent: row.agent });
      for (const entry of scored) {
        const repeatLabel = [row.repeat, entry.repeat].filter(Boolean).join(".");
        entries.push({
          ...entry,
          scoring: scoringOf(entry, row, summary.scorings),
          file: log.file,
          row,
          repeatLabel,
        });
      }
    }
  }
  warnOfOtherDocuments(entries, study);
  for (const draft of study.drafts.values()) {
    const own = entries.filter(({ row }) => row.drafts.includes(draft));
    for (const [agent, scored] of groupBy(own, ({ row }) => row.agent))
      addOutcomes(draft, agent, scored);
  }
}

/** The table's scoring names the whole log, so it goes in front of the log's own filters. */
function scoringOf(entry: Scored, row: LogRow, filters?: string[]): string | undefined {
  if (filters?.includes(row.scoring!)) return entry.scoring;
  return [row.scoring, entry.scoring].filter(Boolean).join("/") || undefined;
}

/** A log's path is relative to the tables, and may be a file, a folder or an archive. */
async function logsOf(row: LogRow, { source, folder, context }: Study): Promise<Log[]> {
  const written = row.log.replaceAll("\\", "/");
  const missing = (): InputError =>
    row.error(
      `there is no file or folder ${quote(row.log)}.`,
      "Give its path from this table's folder.",
    );
  let logs: (Log | undefined)[];
  if (source.onDisk) {
    const path = isAbsolute(written) ? written : joinOnDisk(source.label(folder), written);
    if (!existsSync(path)) throw missing();
    logs = await logsAt(path, context.warn, context.hashes);
  } else {
    const path = posix.join(folder, written).replace(/\/$/, "");
    const { files, folders } = source.list(posix.dirname(path).replace(/^\.$/, ""));
    if (files.includes(baseName(path))) logs = [await logInFile(source, path, context.warn)];
    else if (folders.includes(baseName(path)))
      logs = await logsInFolder(source, path, context.warn);
    else throw missing();
  }
  if (logs[0]) return logs as Log[];
  throw row.error(
    `${quote(row.log)} holds no log of ${HARNESS_NAMES}.`,
    "Give the log with a result for each sample, not a summary.",
  );
}

function addOutcomes({ builder, evaluated }: RunDraft, agent: string, entries: Sourced[]): void {
  const scorings = distinct(entries.map((entry) => entry.scoring));
  // A task with one filter has the same score under each filter of the agent's other tasks.
  const fromFilters = entries.every(({ row }) => row.scoring === undefined) && scorings.length > 0;
  const seen = new Map<string, Sourced>();
  for (const entry of entries) {
    const { row, score } = entry;
    const index = builder.task(entry.task);
    const task = builder.tasks[index]!;
    task.category ??= entry.category;
    if (row.split !== undefined && (task.split ??= row.split) !== row.split) {
      const problem = `the task ${quote(task.id)} is in two splits: ${quote(row.split)} here, and ${quote(task.split)}.`;
      throw row.error(
        problem,
        "Give each task one split, and tasks of different splits different ids.",
      );
    }
    if (!Number.isNaN(score)) evaluated.add(agent);

    for (const scoring of fromFilters && entry.scoring === undefined ? scorings : [entry.scoring]) {
      const key = JSON.stringify([entry.task, scoring, entry.repeatLabel]);
      const earlier = seen.get(key);
      if (earlier && Object.is(earlier.score, score) && earlier.fingerprint === entry.fingerprint)
        continue;
      if (earlier) {
        throw new InputError(
          entry.file,
          `it and ${earlier.file} disagree about ${quote(agent)} on the task ${quote(entry.task)}.`,
          "Keep one of them, or give each its own row of the agents table, with a repeat or a scoring.",
        );
      }
      seen.set(key, entry);
      builder.agent(agent).outcomes.push({
        task: index,
        score,
        scoring: builder.label(scoring),
        repeat: builder.label(entry.repeatLabel),
        mode: builder.label(entry.errored ? ERROR_MODE : entry.mode),
      });
    }
  }
}

function warnOfOtherDocuments(entries: Sourced[], { context }: Study): void {
  const first = new Map<string, Sourced>();
  const reported = new Set<string>();
  for (const entry of entries.filter(({ fingerprint }) => fingerprint !== undefined)) {
    const earlier = first.get(entry.task) ?? entry;
    first.set(entry.task, earlier);
    if (earlier.fingerprint === entry.fingerprint || reported.has(entry.file)) continue;
    reported.add(entry.file);
    context.warn(
      "log-other-documents",
      `${entry.file} and ${earlier.file} have different documents under the id ${quote(entry.task)}, ` +
        "so comparing them may be meaningless. Evaluate all agents on the same data, in the same order.",
    );
  }
}
