// Two agents, task by task. The task is the unit, however often it was repeated.
import { sumBy } from "../../model/collections.js";
import { InputError } from "../../model/problems.js";
import { sameScore } from "../../model/scores.js";
import { listOf, quote } from "../../model/text.js";
import { isSignificant } from "../../stats/power.js";
import { ONE_TASK, SAME_CHANGE } from "../net-change/change-test.js";
import { pairScores, type PairedScores } from "../shared/paired-scores.js";
import { cantTell, type Obstacle, type Verdict } from "../shared/verdict.js";
import { howChosen, shownOnTheWay } from "./agent-history.js";
import { commonTasks, scoredIds, scoresOn, unionOf, type TaskScores } from "./aligned-scores.js";
import type { AgentComparison, ComparedAgent, TaskDifference } from "./comparison-result.js";
import { despiteMissing, filled } from "./missing-scores.js";
import type { PickedAgent } from "./pick-agent.js";
import type { ComparisonSettings } from "./request.js";
import { scaleOf, scalesObstacle, type ScoreScale } from "./score-scale.js";
import { identityObstacle, numberedTasksCaution, type LogFacts } from "./task-identity.js";

export interface AgentSide extends PickedAgent {
  input: string;
  /** What the user or the input calls the agent, if anything. */
  name?: string;
  facts?: LogFacts;
}

/** The tasks that either side has, and each side's scores on them. */
interface Layout {
  ids: string[];
  a: TaskScores;
  b: TaskScores;
  common: number[];
}

type Standards = ScoreScale & { alpha: number };

const UNCHOSEN = "The verdict holds if neither agent was picked for its scores on these tasks.";

const SHOWN_COULD_DECIDE: Obstacle = {
  because: "The editor was shown some of these tasks, and without them the difference isn't clear.",
  remedy: 'Score both agents on tasks that the editor never saw, as the split "test".',
};

export function compareAgents(
  a: AgentSide,
  b: AgentSide,
  settings: ComparisonSettings,
): AgentComparison {
  const scale = scaleOf([a.run.whole, b.run.whole], settings);
  const standards = { ...scale, alpha: settings.alpha };
  const chosen = chosenSides(a, b);
  const everything = layOut(a, b, () => true);
  if (everything.common.length === 0) throw noCommonTask(a, b);
  const heldOut = chosen.length > 0 ? heldOutLayout(a, b, chosen) : undefined;
  const layout = heldOut ?? everything;
  const paired = pairScores(layout.a.merits, layout.b.merits, layout.common, scale.direction)!;

  const obstacle =
    identityObstacle(a.facts, b.facts) ??
    scalesObstacle([layout.a], [layout.b], a.run.whole) ??
    (heldOut ? undefined : selectionObstacle(chosen));
  let verdict = obstacle ? cantTell(obstacle) : verdictOn(paired, standards);
  if (!settings.ignoreMissing) verdict = despiteGaps(verdict, layout, standards);
  verdict = despiteShown(verdict, layout, [a, b], standards);

  const isTest = verdict.answer !== "cant-tell";
  const runs = [a.run.whole.run, b.run.whole.run];
  const cautions = [isTest && !heldOut ? UNCHOSEN : undefined, numberedTasksCaution(runs)];
  const differing = differingTasks(layout, scale.direction);
  return {
    unit: "task",
    verdict,
    interpretation: isTest ? "test" : "descriptive",
    a: describeSide(a, paired.before, layout.a, layout),
    b: describeSide(b, paired.after, layout.b, layout),
    on: heldOut ? "held-out" : "all",
    tasks: paired.tasks,
    difference: paired.difference,
    interval: paired.interval,
    p: paired.p,
    upperBound: paired.upperBound,
    test: paired.test,
    better: differing.filter((task) => scale.direction * (task.b - task.a) > 0),
    worse: differing.filter((task) => scale.direction * (task.b - task.a) < 0),
    fullMarks: scale.fullMarks,
    margin: scale.margin,
    simulated: runs.some(({ simulated }) => simulated),
    cautions: cautions.filter((caution) => caution !== undefined),
  };
}

interface ChosenSide {
  side: AgentSide;
  /** A sentence without its end. */
  how: string;
}

function chosenSides(a: AgentSide, b: AgentSide): ChosenSide[] {
  return Object.entries({ A: a, B: b }).flatMap(([letter, side]) => {
    const how = howChosen(side.run.loop, side.agent, side.asBest);
    return how === undefined ? [] : { side, how: `${letter} ${how}` };
  });
}

function selectionObstacle(chosen: readonly ChosenSide[]): Obstacle | undefined {
  if (chosen.length === 0) return undefined;
  return {
    because:
      `${chosen.map(({ how }) => how).join(", and ")}. A score that helped to choose an agent ` +
      "holds luck, which this test would take for a real difference.",
    remedy:
      "For the best against the seed, see the gain that analyze gives. To settle it, score both " +
      'agents on tasks that no loop used, as the split "test".',
  };
}

function layOut(a: AgentSide, b: AgentSide, counts: (id: string) => boolean): Layout {
  const ids = unionOf([a, b].map(({ run, agent }) => scoredIds(run.whole, agent))).filter(counts);
  const first = scoresOn(a.run.whole, a.agent, ids);
  const second = scoresOn(b.run.whole, b.agent, ids);
  return { ids, a: first, b: second, common: commonTasks([first, second]) };
}

function heldOutLayout(a: AgentSide, b: AgentSide, chosen: ChosenSide[]): Layout | undefined {
  const layout = layOut(a, b, (id) => chosen.every(({ side }) => side.run.heldOut.has(id)));
  return layout.common.length > 0 ? layout : undefined;
}

function noCommonTask(a: AgentSide, b: AgentSide): InputError {
  const [first, second] = [a, b].map(
    ({ run, agent }) => listOf(scoredIds(run.whole, agent).map(quote), 2) || "none",
  );
  return new InputError(
    `${a.input} and ${b.input}`,
    `no task has a score in both. The first has ${first}, and the second ${second}.`,
    "Score both agents on the same tasks, under the same ids.",
  );
}

function verdictOn(paired: PairedScores | undefined, { alpha, margin }: Standards): Verdict {
  if (paired?.p === undefined) {
    const because = (paired?.tasks ?? 0) < 2 ? ONE_TASK : SAME_CHANGE;
    return cantTell({ because, remedy: "Score both agents on more tasks, and more varied ones." });
  }
  const { p, difference, upperBound = Infinity } = paired;
  if (isSignificant(p, alpha)) return { answer: difference > 0 ? "yes" : "harm" };
  return { answer: margin !== undefined && upperBound < margin ? "ruled-out" : "no-evidence" };
}

function despiteGaps(verdict: Verdict, { ids, a, b }: Layout, standards: Standards): Verdict {
  const { direction } = standards;
  return despiteMissing(verdict, [a, b], direction, (fills) => {
    const paired = pairScores(filled(a, fills.a), filled(b, fills.b), [...ids.keys()], direction);
    return verdictOn(paired, standards).answer;
  });
}

/** An editor can learn a task that it is shown by heart, so a claim must stand on the others. */
function despiteShown(
  verdict: Verdict,
  { ids, a, b, common }: Layout,
  sides: readonly AgentSide[],
  standards: Standards,
): Verdict {
  if (verdict.answer === "cant-tell" || verdict.answer === "no-evidence") return verdict;
  const shown = sides.map(({ run, agent }) => shownOnTheWay(run.whole.run, agent));
  const unseen = common.filter((task) => !shown.some((tasks) => tasks.has(ids[task]!)));
  if (unseen.length === common.length) return verdict;
  const { answer } = verdictOn(pairScores(a.merits, b.merits, unseen, standards.direction), standards);
  if (answer === verdict.answer) return verdict;
  return verdict.answer === "ruled-out" ? { answer: "no-evidence" } : cantTell(SHOWN_COULD_DECIDE);
}

function differingTasks({ ids, a, b, common }: Layout, direction: 1 | -1): TaskDifference[] {
  // Adding 0 turns −0 into 0.
  const scoreOf = ({ merits }: TaskScores, task: number): number => direction * merits[task]! + 0;
  return common
    .map((task) => ({ task: ids[task]!, a: scoreOf(a, task), b: scoreOf(b, task) }))
    .filter((task) => !sameScore(task.a, task.b))
    .sort((first, second) => Math.abs(second.b - second.a) - Math.abs(first.b - first.a));
}

function describeSide(
  { input, name }: AgentSide,
  score: number,
  { scored }: TaskScores,
  { ids, common }: Layout,
): ComparedAgent {
  const shared = new Set(common);
  return {
    input,
    agent: name,
    score,
    evaluations: sumBy(common, (task) => scored[task]!),
    only: ids.filter((_, task) => scored[task]! > 0 && !shared.has(task)),
  };
}
