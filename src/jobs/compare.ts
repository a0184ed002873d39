import { splitRun, type SplitRun } from "../analysis/compare/aligned-scores.js";
import type { Comparison } from "../analysis/compare/comparison-result.js";
import { pickAgent, type AgentSide } from "../analysis/compare/pick-agent.js";
import {
  AGENT_COMPARISON_OPTIONS,
  COMPARISON_OPTIONS,
  RUN_COMPARISON_OPTIONS,
  type ComparisonSettings,
} from "../analysis/compare/request.js";
import { compareAgents } from "../analysis/compare/two-agents.js";
import { compareConfigurations, type RunSide } from "../analysis/compare/two-configurations.js";
import type { Obstacle } from "../analysis/shared/verdict.js";
import { Dataset } from "../engine/dataset.js";
import { warnOfOtherScorings } from "../engine/scorings.js";
import { checkOptions, withDefaults, without, type Given } from "../model/options.js";
import { InputError } from "../model/problems.js";
import { quote } from "../model/text.js";
import { WarningLog } from "../model/warning-log.js";
import type { ComparedData } from "../node/read-compared.js";
import { readInputs } from "../node/read-inputs.js";
import { checkDuplicateRuns } from "../parsers/duplicate-runs.js";
import { INPUT_OPTIONS } from "../parsers/input.js";
import { pathLabeller } from "../report/path-labels.js";
import type { Hooks } from "./hooks.js";
import { arePaths, planInputsOf, type Inputs } from "./inputs.js";
import { readStored } from "./reader.js";

// A comparison always averages repeats. It has no targets, which `pool` and `parentScores` are about,
// and held-out scores would belong to one side alone.
const READING = without(INPUT_OPTIONS, ["repeats", "pool", "parentScores", "heldOutScores"]);

export const COMPARE_OPTIONS = { ...COMPARISON_OPTIONS, ...READING };

export type CompareOptions = Given<typeof COMPARE_OPTIONS>;

/** A path may end in `#AGENT`. For tables in memory, name the agent beside them. */
export type Compared = Inputs | { input: Inputs; agent: string };

/** One side, as it was read. */
interface Side extends ComparedData {
  input: string;
  /** The path or the tables that were given. Tables in memory may share a name, and yet differ. */
  source: Inputs;
}

/** By warning code: what makes a set of runs unfit to stand for its configuration. */
const FLAWS: Record<string, Obstacle> = {
  "run-not-read": {
    because: "Some runs could not be read, and they may be those that went worst.",
    remedy: "Mend them, or move them out of the folder if they don't belong.",
  },
  "duplicate-run": {
    because: "Some runs seem to be copies of others, so they aren't independent.",
    remedy: "Give each run once.",
  },
};

/** Is B better than A? Two agents are compared task by task, and two sets of runs at equal budget. */
export async function compare(
  a: Compared,
  b: Compared,
  options: CompareOptions = {},
  hooks: Hooks = {},
): Promise<Comparison> {
  checkOptions(options, COMPARE_OPTIONS);
  const settings = withDefaults(options, COMPARISON_OPTIONS);
  const log = new WarningLog();
  const [first, second] = await readSides(a, b, options, log, hooks);
  if ((first.agent === undefined) !== (second.agent === undefined)) {
    const { input } = first.agent === undefined ? first : second;
    throw new InputError(
      input,
      "it holds runs, and the other input holds one agent.",
      `Name an agent of a run, as in ${input}#best.`,
    );
  }
  const comparison =
    first.agent === undefined
      ? ofRuns(first, second, settings, log)
      : ofAgents(first, second, settings, log);
  return { schemaVersion: 1, ...comparison, warnings: log.list() };
}

async function readSides(
  a: Compared,
  b: Compared,
  options: CompareOptions,
  log: WarningLog,
  { onProgress: progress }: Hooks,
): Promise<[Side, Side]> {
  const { pathAndAgent, readCompared } = await import("../node/read-compared.js");
  const read = async (given: Compared, earlier?: Side): Promise<Side> => {
    const { input, agent: named } = hasAgent(given) ? given : { input: given, agent: undefined };
    if (typeof input === "string") {
      const { path, agent } =
        named === undefined ? pathAndAgent(input) : { path: input, agent: named };
      // Two agents of one run need one reading.
      if (earlier?.source === path && earlier.runs[0]!.run.revisions.length > 0) {
        return { ...earlier, agent };
      }
      const reading = { ...withDefaults(options, READING), path };
      return { input: path, source: path, ...(await readCompared(reading, agent, log, progress)) };
    }
    const parents = named === undefined ? undefined : [named];
    const data = await readStored(
      planInputsOf(input, options),
      log,
      { parents, progress },
      readInputs,
    );
    const label = arePaths(input) ? [input].flat().join(", ") : (input.name ?? "data");
    const runs = data.runs.map((loaded) => ({
      place: label,
      ...loaded,
      input: { ...loaded.input, path: label },
    }));
    return { input: label, source: input, runs, agent: named };
  };
  const first = await read(a);
  return [first, await read(b, first)];
}

function hasAgent(given: Compared): given is { input: Inputs; agent: string } {
  return typeof given === "object" && given !== null && "input" in given;
}

function splitRunsOf({ runs }: ComparedData, log: WarningLog): SplitRun[] {
  const { subjects, heldOut } = new Dataset({ runs }, {}, log);
  return subjects.map((subject) => {
    const run = splitRun(subject, heldOut);
    warnOfOtherScorings(run.whole.grader, log.about(subject.run.name));
    return run;
  });
}

function ofAgents(
  a: Side,
  b: Side,
  settings: ComparisonSettings,
  log: WarningLog,
): ReturnType<typeof compareAgents> {
  refuseOptions(settings, RUN_COMPARISON_OPTIONS, "two sets of runs, and these are agents");
  const firstRuns = splitRunsOf(a, log);
  const first = agentSide(a, firstRuns);
  const second = agentSide(b, a.runs === b.runs ? firstRuns : splitRunsOf(b, log));
  const isOneRun = a.source === b.source && first.run.whole.run.name === second.run.whole.run.name;
  if (isOneRun && first.agent === second.agent) {
    const which = first.name === undefined ? "the same agent" : `the agent ${quote(first.name)}`;
    const isBest = first.asBest !== second.asBest;
    throw new InputError(
      a.input,
      `both sides are ${which}${isBest ? ", which is also the best" : ""}.`,
      "Name two different agents.",
    );
  }
  return compareAgents(first, second, settings);
}

function refuseOptions(settings: object, table: object, purpose: string): void {
  const [key] = Object.entries(settings).find(([name, value]) => name in table && value) ?? [];
  if (key === undefined) return;
  const flag = `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  throw new InputError(flag, `it is for ${purpose}.`, "Leave it out.");
}

function agentSide({ input, agent, facts, unnamed }: Side, runs: SplitRun[]): AgentSide {
  const picked = pickAgent(runs, agent!, input);
  return { ...picked, input, name: unnamed ? undefined : picked.agent, facts };
}

function ofRuns(
  a: Side,
  b: Side,
  settings: ComparisonSettings,
  log: WarningLog,
): ReturnType<typeof compareConfigurations> {
  refuseOptions(settings, AGENT_COMPARISON_OPTIONS, "two agents, and these are sets of runs");
  const runs = [...a.runs, ...b.runs];
  checkDuplicateRuns(runs, log.general, pathLabeller(runs.map(({ place }) => place)));
  const flaw = log
    .list()
    .map(({ code }) => FLAWS[code])
    .find((obstacle) => obstacle !== undefined);
  return compareConfigurations(runSide(a, "A", log), runSide(b, "B", log), settings, flaw);
}

/** Both sides often have a run of one name, so messages add the side to it. */
function runSide({ input, runs }: Side, letter: string, log: WarningLog): RunSide {
  const renamed = runs.map((loaded) => ({
    ...loaded,
    run: { ...loaded.run, name: `${letter}'s ${loaded.run.name}` },
  }));
  return {
    input,
    runs: splitRunsOf({ runs: renamed }, log),
    names: runs.map(({ run }) => run.name),
  };
}
