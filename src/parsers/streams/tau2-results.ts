// tau2-bench's results: one JSON file, or `results.json` with a folder of `simulations` beside it.
import { isObject, readJsonFile, type JsonObject } from "../../io/json.js";
import { parentOf, join, type Source } from "../../io/source.js";
import { InputError } from "../../model/problems.js";
import { idAt, malformed, numberAt, textAt, valueAt } from "../harness/log-fields.js";
import { openAccount } from "../log-account.js";
import { EpisodeTally, type LoggedEpisode } from "./episode-tally.js";
import { readJsonParts } from "./json-parts.js";
import { runOfResults } from "./log-names.js";
import type { StreamContext } from "./stream-context.js";
import { namesRun, originOf, type Origin, type RunName } from "./stream-origin.js";

export const SIMULATIONS = "simulations";

/** The ends of a simulation that are no verdict on the agent. */
const CRASHES = ["infrastructure_error", "unexpected_error"];

type Simulation = Pick<LoggedEpisode, "task" | "score" | "crashed" | "place"> & { trial: number };

/** Reads a file, and returns whether it is tau2-bench's. */
export async function readTau2Results(
  source: Source,
  path: string,
  context: StreamContext,
): Promise<boolean> {
  const file = source.label(path);
  const results = await readJsonFile(source, path, context.warn);
  if (!isObject(results) || domainOf(results) === undefined) return false;

  const account = openAccount(context, file);
  const { found, simulations } = await simulationsOf(results, source, path, context);
  if (found === 0) throw new InputError(file, "it holds no simulations.", "Run it again.");
  account.found(SIMULATIONS, found);
  account.leftOut(SIMULATIONS, "in a broken file", found - simulations.length);
  account.reconcile("tasks times trials", plannedIn(results), found);

  const origin = originOf(source, path, context.disk);
  const fallbackGroup = domainOf(results)!;
  const tally = new EpisodeTally(account, SIMULATIONS, context);
  for (const { trial, ...simulation } of simulations) {
    tally.add({ ...simulation, ...runOfTrial(origin, trial), fallbackGroup });
  }
  tally.finish();
  return true;
}

function domainOf(results: JsonObject): string | undefined {
  return textAt(results, "info", "environment_info", "domain_name");
}

function plannedIn(results: JsonObject): number | undefined {
  const trials = numberAt(results, "info", "num_trials");
  const tasks = Array.isArray(results.tasks) ? results.tasks.length : 0;
  return trials && tasks ? trials * tasks : undefined;
}

/** The file is the system, and a trial is a run. */
function runOfTrial(origin: Origin, trial: number): RunName {
  const name = runOfResults(origin, false);
  const pathNamesRun = namesRun(origin.folders) || namesRun([origin.stem]);
  return { ...name, run: pathNamesRun ? `${name.run}.${trial}` : String(trial) };
}

async function simulationsOf(
  results: JsonObject,
  source: Source,
  path: string,
  { warn }: StreamContext,
): Promise<{ found: number; simulations: Simulation[] }> {
  const listed: unknown[] = Array.isArray(results.simulations) ? results.simulations : [];
  const folder = parentOf(path);
  if (listed.length > 0 || !source.list(folder).folders.includes(SIMULATIONS)) {
    const placeOf = (index: number): string => `${source.label(path)}, simulation ${index + 1}`;
    const simulations = listed.map((json, index) => toSimulation(json, placeOf(index)));
    return { found: listed.length, simulations };
  }
  const { files } = source.list(join(folder, SIMULATIONS));
  const names = files.filter((name) => name.endsWith(".json"));
  const paths = names.map((name) => join(folder, SIMULATIONS, name));
  const parts = await readJsonParts(source, paths, warn, toSimulation);
  return { found: paths.length, simulations: paths.flatMap((part) => parts.get(part) ?? []) };
}

function toSimulation(json: unknown, place: string): Simulation {
  const reward = valueAt(json, "reward_info", "reward") ?? NaN;
  if (typeof reward !== "number") throw malformed(place, "reward");
  return {
    task: idAt(json, "task_id", place),
    trial: numberAt(json, "trial") ?? 0,
    score: reward,
    crashed: CRASHES.includes(textAt(json, "termination_reason") ?? ""),
    place,
  };
}
