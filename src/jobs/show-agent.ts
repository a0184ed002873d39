// One agent's story. Nothing here needs Node: the readers of paths and of texts are arguments.
import type { AgentStory } from "../analysis/show/agent-story.js";
import { Dataset } from "../engine/dataset.js";
import { summarizeRuns } from "../engine/summaries.js";
import { checkOptions, textOption, type Given } from "../model/options.js";
import { asPlainJson } from "../model/plain-json.js";
import { InputError, type Warning } from "../model/problems.js";
import { WarningLog } from "../model/warning-log.js";
import { INPUT_OPTIONS } from "../parsers/input.js";
import { planInputsOf, type Inputs } from "./inputs.js";
import { readStored, type PathReader, type TextReader } from "./reader.js";

export const SHOW_OPTIONS = {
  run: textOption.describe("the run to look in, where the input has several"),
  ...INPUT_OPTIONS,
};

export type ShowOptions = Given<typeof SHOW_OPTIONS>;

/** The codes of warnings that bear only on the test of directedness, which is not made here. */
const OF_THE_DRAW = /^draw-/;

export async function showAgent(
  inputs: Inputs,
  agent: string | undefined,
  options: ShowOptions,
  readPaths: PathReader,
  readTexts?: TextReader,
): Promise<AgentStory> {
  if (agent !== undefined && typeof agent !== "string") {
    throw new InputError("agent", "this is not text.", 'Give an id, "best" or "seed".');
  }
  checkOptions(options, SHOW_OPTIONS);
  const log = new WarningLog();
  const { runs } = await readStored(planInputsOf(inputs, options), log, {}, readPaths);
  const { findRun } = await import("../analysis/show/find-agent.js");
  const { storyOf } = await import("../analysis/show/compute.js");
  const run = findRun(
    runs.map((loaded) => loaded.run),
    options.run,
    agent,
  );
  const loaded = runs.find((other) => other.run === run)!;
  const data = new Dataset({ runs: [loaded] }, {}, log);
  const story = await storyOf(data, agent, async (agents) => {
    if (!readTexts || !loaded.site || agents.length === 0) return new Map();
    return readTexts(loaded.site, agents, log.general);
  });

  // The summary is not needed, but making it finds what is wrong with the outcomes.
  summarizeRuns(data);
  data.warnOfScorings();
  const matters = ({ code, runs: about }: Warning): boolean =>
    !OF_THE_DRAW.test(code) && (about?.includes(run.name) ?? true);
  return asPlainJson({ ...story, warnings: log.list().filter(matters) });
}
