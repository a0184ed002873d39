import { readText } from "../../io/decode.js";
import { isObject, notJson, parseJson, readJsonFile } from "../../io/json.js";
import { readPickle } from "../../io/pickle.js";
import { folderName, join, type Source } from "../../io/source.js";
import { readBytes } from "../../io/whole-file.js";
import { InputError, type Warn } from "../../model/problems.js";
import type { Run } from "../../model/run.js";
import { openAccount, type LogAccount } from "../log-account.js";
import type { ReadContext } from "../read-context.js";
import type { Entry } from "../walk.js";
import { buildGepaRun } from "./build-gepa-run.js";
import { ITERATIONS_FOLDER, RUN_LOG_FILE, STATE_FILE } from "./gepa-files.js";
import { checkIndexes, type History } from "./history.js";
import { historyFromIterations } from "./iterations.js";
import { readSeedFiles, restoreSeed } from "./overwritten-seed.js";
import { ownRecordOf, withOwnRecord } from "./own-record.js";
import { readProbe } from "./read-probe.js";
import { historyFromLog, historyFromState, type ResultFile } from "./state-and-log.js";
import { reconcileTotals } from "./stated-totals.js";

const MAY_BE_RESULT = /^\s*$|"(candidates|val_subscores)"/;

/** Reads the fullest layout that a folder has, or the layout that a file belongs to. */
export async function readGepa(at: Entry, source: Source, context: ReadContext): Promise<Run[]> {
  const { warn, options } = context;
  // A file that the user named lies at the root of its source.
  const folder = at.kind === "folder" ? at.path : "";
  const statePath = statePathOf(at);
  const account = openAccount(context, source.label(at.path));
  const history =
    statePath === undefined
      ? await readWithoutState(source, folder, account, warn)
      : await readState(source, statePath, account);
  checkIndexes(history);
  const record = ownRecordOf(history);
  await restoreSeed(history, () => readSeedFiles(source, folder, warn), account, warn);
  reconcileTotals(history, account);
  await readProbe(history, source, folder, account, context);

  const run = buildGepaRun(history, folderName(source, folder), options, account, warn);
  if (run.revisions.length > 0) return [withOwnRecord(run, record)];
  warn(
    "run-not-read",
    "A run of GEPA that holds no attempt yet was left out. Wait until its first step ends.",
    history.label,
  );
  return [];
}

export function statePathOf(at: Entry): string | undefined {
  if (at.kind === "file") return at.path === RUN_LOG_FILE ? undefined : at.path;
  return at.files.includes(STATE_FILE) ? join(at.path, STATE_FILE) : undefined;
}

async function readState(source: Source, path: string, account: LogAccount): Promise<History> {
  const label = source.label(path);
  return historyFromState(readPickle(await readBytes(source, path), label), label, account);
}

async function readWithoutState(
  source: Source,
  folder: string,
  account: LogAccount,
  warn: Warn,
): Promise<History> {
  const { files, folders } = source.list(folder);
  const logPath = join(folder, RUN_LOG_FILE);
  const search = files.includes(RUN_LOG_FILE) ? await findResult(source, folder, warn) : {};
  const { result, brokenFile } = search;
  if (result) {
    const trace = await readJsonFile(source, logPath, warn);
    return historyFromLog(trace, source.label(logPath), result, account);
  }
  if (folders.includes(ITERATIONS_FOLDER)) {
    return historyFromIterations(source, join(folder, ITERATIONS_FOLDER), account, warn);
  }
  if (brokenFile) throw brokenFile;
  throw new InputError(
    source.label(logPath),
    "GEPA's log alone has no validation scores.",
    `Put ${STATE_FILE} beside it, or a JSON file with result.to_dict(), or the ${ITERATIONS_FOLDER} folder.`,
  );
}

interface ResultSearch {
  result?: ResultFile;
  /** The refusal of a file that may have been the result. Saving one often fails halfway. */
  brokenFile?: InputError;
}

/** The result's file may have any name, so it is known by its keys. */
export async function findResult(
  source: Source,
  folder: string,
  warn: Warn,
): Promise<ResultSearch> {
  const { files } = source.list(folder);
  const paths = files
    .filter((name) => /\.json$/i.test(name) && name !== RUN_LOG_FILE)
    .map((name) => join(folder, name));
  const results: ResultFile[] = [];
  let brokenFile: InputError | undefined;
  await source.read(paths, async (path, bytes) => {
    const label = source.label(path);
    const text = await readText(bytes, label, warn);
    const json = parseJson(text, label);
    if (json === undefined && MAY_BE_RESULT.test(text)) brokenFile ??= notJson(text, label);
    if (isObject(json) && "parents" in json && "val_subscores" in json) {
      results.push({ json, label });
    }
  });
  const [first, second] = results;
  if (first && second) {
    throw new InputError(
      second.label,
      `${first.label} is a GEPA result too.`,
      "Keep only this run's in the folder.",
    );
  }
  return { result: first, brokenFile };
}
