// The rows of SkillOpt's evaluations, a task each.
import * as z from "zod";
import { eachJsonLine } from "../../io/json.js";
import { join, type Source } from "../../io/source.js";
import type { Warn } from "../../model/problems.js";
import { ROWS_FILE } from "./skillopt-files.js";
import { checked } from "./skillopt-records.js";

export const SKILL_METRICS = ["hard", "soft"] as const;
export type SkillMetric = (typeof SKILL_METRICS)[number];

export interface SkillRow {
  task: string;
  /** An errored task has 0 here, as in SkillOpt's own means. */
  score: number;
  errored: boolean;
}

export interface RowChoice {
  metric: SkillMetric;
  /** The benchmark. */
  env?: string | null;
}

const taskId = z.union([z.string().min(1), z.number()]).transform(String);
const taskScore = z.union([z.number(), z.boolean()]).transform(Number);
const rowSchema = z.object({ id: taskId, hard: taskScore, soft: taskScore.optional() });
const softRowSchema = rowSchema.required();

/** By evaluation's folder. */
export async function readSkillRows(
  source: Source,
  runFolder: string,
  folders: readonly string[],
  { metric, env }: RowChoice,
  warn: Warn,
): Promise<Map<string, SkillRow[]>> {
  const folderAt = new Map(folders.map((folder) => [join(runFolder, folder, ROWS_FILE), folder]));
  const rowsByFolder = new Map<string, SkillRow[]>();
  const schema = metric === "soft" ? softRowSchema : rowSchema;
  await source.read([...folderAt.keys()], async (path, bytes) => {
    const file = source.label(path);
    const rows: SkillRow[] = [];
    await eachJsonLine(bytes, file, warn, (record, line) => {
      const row = checked(schema, record, `${file}, line ${line}`);
      const score = row[metric]!;
      // OfficeQA also clears agent_ok when the agent runs out of turns, which is a real failure.
      const isOwnFailure = env === "officeqa" && !/^error/.test(String(record.fail_reason));
      rows.push({
        task: row.id,
        score,
        errored: record.agent_ok === false && score === 0 && !isOwnFailure,
      });
    });
    if (rows.length > 0) rowsByFolder.set(folderAt.get(path)!, rows);
  });
  return rowsByFolder;
}
