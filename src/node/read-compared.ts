// One side of a comparison, from the disk: runs, a harness's logs, or a table of scores.
import { statSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { LogFacts } from "../analysis/compare/task-identity.js";
import { tableAt } from "../io/table/table-forms.js";
import { distinct } from "../model/collections.js";
import { InputError, UnknownInputError } from "../model/problems.js";
import type { FullRun } from "../model/run.js";
import { listOf } from "../model/text.js";
import type { WarningLog } from "../model/warning-log.js";
import { HARNESS_NAMES } from "../parsers/harness/find-logs.js";
import type { HarnessLog } from "../parsers/harness/harness-log.js";
import { InputSet, type InputRun } from "../parsers/input-set.js";
import type { Input } from "../parsers/input.js";
import { openAccount } from "../parsers/log-account.js";
import type { ReadContext } from "../parsers/read-context.js";
import { finishRun } from "../parsers/tables/finish-run.js";
import { locateLogs } from "../parsers/tables/locate-logs.js";
import { readLogOutcomes } from "../parsers/tables/log-outcomes.js";
import { readOutcomes } from "../parsers/tables/outcomes-table.js";
import { startWithParents } from "../parsers/tables/read-table-set.js";
import { tableOf } from "../parsers/tables/table-names.js";
import { diskNoting } from "./disk.js";
import { openFolder } from "./folder-source.js";
import { LoneLogsError } from "./lone-logs.js";
import { pathExists } from "./plain-files.js";
import { readInputs } from "./read-inputs.js";
import { ShortPaths } from "./short-paths.js";

export interface ComparedData {
  runs: InputRun[];
  /** The agent to compare. Absent where the runs themselves are. */
  agent?: string;
  /** Whether `agent` only stands in for a name. */
  unnamed?: boolean;
  facts?: LogFacts;
}

/** Stands for the agent of a log or a table that names none. */
const UNNAMED_AGENT = "(unnamed)";

const ONLY_A_TABLE = /\.(csv|tsv|parquet|ndjson)(\.gz)?$/i;
const TABLE_OR_LOG = /\.(jsonl?(\.gz)?|xlsx)$/i;

/** Splits `PATH#AGENT`. A path or an agent's name may hold a # too, so the longest path that exists wins. */
export function pathAndAgent(text: string): { path: string; agent?: string } {
  if (pathExists(text)) return { path: text };
  for (let mark = text.lastIndexOf("#"); mark > 0; mark = text.lastIndexOf("#", mark - 1)) {
    const path = text.slice(0, mark);
    if (pathExists(path)) return { path, agent: text.slice(mark + 1) };
  }
  return { path: text };
}

export async function readCompared(
  input: Input,
  agent: string | undefined,
  log: WarningLog,
  progress?: ReadContext["progress"],
): Promise<ComparedData> {
  if (await isScoresTable(input.path)) return readAlone(input, log, agent, readScoresTable);
  try {
    return { runs: (await readInputs([input], log, { progress })).runs, agent };
  } catch (error) {
    // A mapping of columns is for the other side, since a log has none.
    const asLog = { ...input, columns: undefined };
    if (error instanceof LoneLogsError) return readAlone(asLog, log, agent, readLogs);
    if (!(error instanceof UnknownInputError)) throw error;
    if (TABLE_OR_LOG.test(input.path)) return readAlone(input, log, agent, readScoresTable);
    throw new InputError(
      input.path,
      "nothing here can be compared.",
      `Give a log of ${HARNESS_NAMES}; a table with the columns task and score; or a run, or a folder of runs.`,
    );
  }
}

async function isScoresTable(path: string): Promise<boolean> {
  if (!pathExists(path) || !statSync(path).isFile()) return false;
  const name = basename(path);
  if (!/\.xlsx$/i.test(name)) return ONLY_A_TABLE.test(name) || tableOf(name) === "outcomes";
  const { sheetsOf } = await import("../io/table/workbook.js");
  const sheets = await sheetsOf(openFolder(dirname(path)), name);
  return ![...sheets.keys()].some((sheet) => sheet.trim().toLowerCase() === "revisions");
}

type LoneReader = (
  path: string,
  agent: string | undefined,
  context: ReadContext,
) => Promise<{ run: FullRun; agent: string; facts?: LogFacts }>;

/** Reads scores that belong to no run, as a run without revisions. */
async function readAlone(
  input: Input,
  log: WarningLog,
  wanted: string | undefined,
  read: LoneReader,
): Promise<ComparedData> {
  const paths = new ShortPaths();
  paths.add(input.path);
  const options = { parents: [wanted ?? UNNAMED_AGENT], disk: diskNoting(paths) };
  const inputSet = new InputSet([input], log, options, paths.shorten);
  const { run, agent, facts } = await read(input.path, wanted, inputSet.contextFor(input));
  const runs = inputSet.finish([{ run, place: input.path, input }]);
  return { runs, agent, unnamed: agent === UNNAMED_AGENT, facts };
}

const readLogs: LoneReader = async (path, model, context) => {
  const { study, draft } = startWithParents(basename(path), context);
  const agent = model ?? UNNAMED_AGENT;
  const error = (problem: string, cure: string): InputError => new InputError(path, problem, cure);
  const log = model === undefined ? path : `${path}#${model}`;
  let logs: HarnessLog[] = [];
  let agents = 1;
  const countAgents = (found: readonly HarnessLog[]): void => {
    agents = distinct(found.map((one) => one.model)).length;
  };
  study.logRows.push({ agent, drafts: [draft], log, error });
  await readLogOutcomes(study, async (row) => {
    logs = await locateLogs(row, openFolder("."), "", context, countAgents);
    return logs;
  });
  const metrics =
    context.metrics.length > 0 ? [] : distinct(context.logs.map(({ metric }) => metric));
  const facts = { fingerprints: fingerprintsOf(logs), metrics, agents };
  return { run: finishRun(draft, path, context.warn), agent, facts };
};

function fingerprintsOf(logs: readonly HarnessLog[]): LogFacts["fingerprints"] {
  const byHarness: LogFacts["fingerprints"] = new Map();
  for (const { harness, evaluations } of logs) {
    const byTask = byHarness.get(harness) ?? new Map<string, string>();
    byHarness.set(harness, byTask);
    for (const { task, fingerprint } of evaluations) {
      if (fingerprint !== undefined) byTask.set(task, fingerprint);
    }
  }
  return byHarness;
}

const readScoresTable: LoneReader = async (path, wanted, context) => {
  const { study, draft } = startWithParents(basename(path), context);
  const table = tableAt(openFolder(dirname(path)), basename(path));
  // No record is left out in silence here, so the account isn't kept.
  const account = openAccount({ accounts: [] }, path);
  await readOutcomes(study, account, table, {
    onlyAgent: wanted === undefined ? UNNAMED_AGENT : undefined,
  });
  const agents = [...draft.builder.agents.keys()];
  if (wanted === undefined && agents.length !== 1) {
    throw agents.length === 0
      ? new InputError(path, "it gives no score.", "Add a row for each task.")
      : new InputError(
          path,
          `it holds the scores of several agents: ${listOf(agents, 20)}.`,
          `Pick one, as in ${path}#${agents[0]}.`,
        );
  }
  for (const agent of agents) draft.named.add(agent);
  return { run: finishRun(draft, path, context.warn), agent: wanted ?? agents[0]! };
};
