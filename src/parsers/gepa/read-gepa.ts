import { InputError, type Warn } from "../../model/problems.js";
import type { Run } from "../../model/run.js";
import { isObject, parseJson, readJson, type JsonObject } from "../../io/json.js";
import { readPickle } from "../../io/pickle.js";
import { folderName, join, type Source } from "../../io/source.js";
import { readText } from "../../io/decode.js";
import { readBytes } from "../../io/whole-file.js";
import type { ReadContext } from "../parser.js";
import { assemble } from "./assemble.js";
import type { History } from "./history.js";
import { fromIterations, ITERATIONS } from "./iterations.js";
import { fromJson, fromState } from "./trace.js";

const STATE = "gepa_state.bin";
const RUN_LOG = "run_log.json";

/** Reads the fullest layout that the folder has or, with `file`, the one that it belongs to. */
export async function readGepa(
  source: Source,
  folder: string,
  { warn, sameTasks }: ReadContext,
  file?: string,
): Promise<Run[]> {
  const { files, folders } = source.list(folder);
  const state =
    file === undefined ? files.find((name) => name === STATE) : file !== RUN_LOG && file;
  let history: History | undefined;
  if (state) {
    const label = source.label(join(folder, state));
    history = fromState(readPickle(await readBytes(source, join(folder, state)), label), label);
  } else if (files.includes(RUN_LOG)) history = await readRunLog(source, folder, warn);
  if (!history && folders.includes(ITERATIONS))
    history = await fromIterations(source, join(folder, ITERATIONS), warn);
  if (!history) {
    throw new InputError(
      source.label(join(folder, RUN_LOG)),
      "GEPA's log alone has no validation scores.",
      `Put ${STATE} beside it, or a JSON file with result.to_dict(), or the ${ITERATIONS} folder.`,
    );
  }
  const run = assemble(history, folderName(source, folder), sameTasks ?? false, warn);
  if (run.revisions.length > 0) return [run];
  warn(
    "run-not-read",
    `${history.label} holds no attempt yet, so this run was left out. Wait until its first step ends.`,
  );
  return [];
}

/** The result's file may have any name, so it is known by its keys. */
async function readRunLog(
  source: Source,
  folder: string,
  warn: Warn,
): Promise<History | undefined> {
  const names = source
    .list(folder)
    .files.filter((name) => /\.json$/i.test(name) && name !== RUN_LOG);
  const results: [JsonObject, string][] = [];
  await source.read(
    names.map((name) => join(folder, name)),
    async (path, bytes) => {
      const json = parseJson(await readText(bytes, source.label(path), warn), source.label(path));
      if (isObject(json) && "parents" in json && "val_subscores" in json)
        results.push([json, source.label(path)]);
    },
  );
  const [result, second] = results;
  if (second)
    throw new InputError(
      second[1],
      `${result![1]} is a GEPA result too.`,
      "Keep only this run's in the folder.",
    );
  if (!result) return undefined;
  let history: History | undefined;
  await readJson(
    source,
    [join(folder, RUN_LOG)],
    warn,
    (trace, path) => (history = fromJson(trace, source.label(path), ...result)),
  );
  return history;
}
