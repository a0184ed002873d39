// Describes one agent from the logged scores. It estimates and tests nothing.
import type { Dataset } from "../../engine/dataset.js";
import { surveyOutcomes } from "../../engine/outcome-survey.js";
import { seedAndBestOf } from "../../engine/seed-and-best.js";
import { withoutSplits } from "../../engine/without-splits.js";
import type { AgentTexts } from "../../model/agent-texts.js";
import { parentsOf } from "../../model/lineage.js";
import { InputError } from "../../model/problems.js";
import type { FullRun, Revision } from "../../model/run.js";
import type { AgentStory, LaterAttempt, ScoreScale, StepOrigin } from "./agent-story.js";
import { editBetween } from "./edit-between.js";
import { findAgent } from "./find-agent.js";
import { ScoreSheet } from "./score-sheet.js";
import { shownTasks } from "./shown-tasks.js";
import { taskRecords } from "./task-records.js";

/** An agent, and the attempt that made it, if the log has that. */
interface Ancestor {
  agent: string;
  revision?: Revision;
}

/** The data holds one run. `textsOf` is asked only for the agents on the path, and their parents. */
export async function storyOf(
  data: Dataset,
  typed: string | undefined,
  textsOf: (agents: string[]) => Promise<AgentTexts>,
): Promise<Omit<AgentStory, "warnings">> {
  const subject = data.subjects[0]!;
  const { grader, scorebook } = subject;
  if (!grader || !scorebook) {
    const cure = "Give the log or the tables that they came from.";
    throw new InputError(subject.run.name, "counts hold no agents and no tasks.", cure);
  }
  const { run } = grader;
  const found = seedAndBestOf(withoutSplits(subject, data.heldOut));
  const ends = "reason" in found ? undefined : found;
  const agent = findAgent(run, found, typed);
  const sheet = new ScoreSheet(grader, scorebook, data.heldOut);

  const ancestors = ancestorsOf(run, agent, ends?.seed);
  const texts = await textsOf(agentsInEdits(ancestors));
  const path = await Promise.all(
    ancestors.map(async ({ agent, revision }) => ({
      agent,
      scores: sheet.scoresOf(agent),
      spent: run.agents.get(agent)!.spent,
      origin: revision && (await originOf(sheet, revision, agent, texts)),
    })),
  );
  return {
    schemaVersion: 1,
    run: run.name,
    format: run.format,
    simulated: run.simulated,
    agent,
    seed: ends?.seed,
    best: ends?.best,
    reason: "reason" in found ? found.reason : undefined,
    scale: scaleOf(sheet),
    costUnit: run.costUnit,
    splits: sheet.sets.map(({ split }) => ({
      split,
      heldOut: split !== undefined && data.heldOut.includes(split),
    })),
    path,
    sinceSeed: ends && ends.seed !== agent ? sheet.changesBetween(ends.seed, agent) : [],
    attempts: attemptsFrom(sheet, agent),
    tasks: sheet.oneScore ? [] : taskRecords(sheet, ends),
  };
}

/** The earliest comes first, and the agent itself last. */
function ancestorsOf({ revisions }: FullRun, agent: string, seed?: string): Ancestor[] {
  const makers = new Map(revisions.map((revision) => [revision.child, revision]));
  if (seed !== undefined) makers.delete(seed);
  const ancestors: Ancestor[] = [];
  for (let next: string | undefined = agent; next !== undefined; next = makers.get(next)?.parent) {
    ancestors.push({ agent: next, revision: makers.get(next) });
  }
  return ancestors.reverse();
}

function agentsInEdits(ancestors: readonly Ancestor[]): string[] {
  const agents = ancestors.flatMap(({ agent, revision }) =>
    revision ? [...parentsOf(revision), agent] : [],
  );
  return [...new Set(agents)];
}

async function originOf(
  sheet: ScoreSheet,
  revision: Revision,
  child: string,
  texts: AgentTexts,
): Promise<StepOrigin> {
  const { step, goal, viable, kept } = revision;
  const parents = await Promise.all(
    parentsOf(revision).map(async (parent) => ({
      parent,
      changes: sheet.changesBetween(parent, child),
      edit: await editBetween(texts.get(parent), texts.get(child)),
    })),
  );
  return { step, goal, viable, kept, ...shownTasks(sheet, revision, child), parents };
}

function scaleOf({ grader, passFail, oneScore }: ScoreSheet): ScoreScale {
  const { rules, direction } = grader;
  return {
    passFail,
    lowerIsBetter: direction === -1,
    passAt: rules.passAt,
    oneScore,
    repeats: surveyOutcomes(grader).contents.repeated > 0 ? rules.repeats : undefined,
  };
}

function attemptsFrom({ run, grader }: ScoreSheet, agent: string): LaterAttempt[] {
  return run.revisions
    .filter((revision) => parentsOf(revision).includes(agent))
    .map(({ step, child }) => ({
      step,
      child,
      evaluated: child !== undefined && grader.wasEvaluated(child),
    }));
}
