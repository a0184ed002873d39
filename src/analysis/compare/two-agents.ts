// Two agents, task by task. The task is the unit, however often it was repeated.
import { sumBy } from "../../model/collections.js";
import { InputError } from "../../model/problems.js";
import { sameScore } from "../../model/scores.js";
import { listOf, quote } from "../../model/text.js";
import { meanOf, tInterval, twoSidedP } from "../../stats/t-test.js";
import { pairScores } from "../shared/paired-scores.js";
import { cantTell, type Obstacle } from "../shared/verdict.js";
import { candidatesFor, howChosen, shownOnTheWay } from "./agent-history.js";
import { tooFewTasks, verdictOnAgents, type Layout } from "./agent-verdict.js";
import { commonTasks, scoredIds, scoresOn, unionOf, type TaskScores } from "./aligned-scores.js";
import type {
  AgentComparison,
  ComparedAgent,
  ScoreComparison,
  TaskDifference,
} from "./comparison-result.js";
import { hasGaps, LEAVES_OUT_MISSING } from "./missing-scores.js";
import type { AgentSide } from "./pick-agent.js";
import type { ComparisonSettings } from "./request.js";
import { scaleOf, scalesObstacle } from "./score-scale.js";
import { identityObstacle, numberedTasksCaution } from "./task-identity.js";
import { compareScores } from "./two-scores.js";
import { loopGaveOneScore } from "./whole-scores.js";

const UNCHOSEN = "The verdict holds if neither agent was picked for its scores on these tasks.";

export function compareAgents(
  a: AgentSide,
  b: AgentSide,
  settings: ComparisonSettings,
): AgentComparison | ScoreComparison {
  const scale = scaleOf([a.run.whole, b.run.whole], settings);
  const everything = layOut(a, b, () => true);
  if (everything.common.length === 0 && [a, b].every(({ run }) => loopGaveOneScore(run))) {
    return compareScores(a, b, settings);
  }
  const chosen = chosenSides(a, b);
  if (everything.common.length === 0) throw noCommonTask(a, b);
  const heldOut = chosen.length > 0 ? heldOutLayout(a, b, chosen) : undefined;
  const layout = heldOut ?? everything;
  const { direction, fullMarks } = scale;
  const paired = pairScores(layout.a.merits, layout.b.merits, layout.common, direction, fullMarks)!;

  const obstacle =
    identityObstacle(a.facts, b.facts) ??
    scalesObstacle([layout.a], [layout.b], a.run.whole) ??
    (heldOut ? undefined : selectionObstacle(chosen));
  const standards = {
    ...scale,
    alpha: settings.alpha,
    ignoreMissing: settings.ignoreMissing,
    pairs: settings.planned ? 1 : possiblePairs(a, b, layout),
    shown: new Set([a, b].flatMap(({ run, agent }) => [...shownOnTheWay(run.whole.run, agent)])),
  };
  const verdict = obstacle ? cantTell(obstacle) : verdictOnAgents(paired, layout, standards);
  const leavesOut = !settings.ignoreMissing && [layout.a, layout.b].some(hasGaps);

  const isTest = verdict.answer !== "cant-tell";
  const runs = [a.run.whole.run, b.run.whole.run];
  const cautions = [isTest && !heldOut ? UNCHOSEN : undefined, numberedTasksCaution(runs)];
  const differing = differingTasks(layout, direction);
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
    tTest: paired.test === "paired-t" && paired.interval ? plainTTest(layout) : undefined,
    roughInterval: paired.interval && (leavesOut ? LEAVES_OUT_MISSING : tooFewTasks(paired)),
    test: paired.test,
    better: differing.filter((task) => direction * (task.b - task.a) > 0),
    worse: differing.filter((task) => direction * (task.b - task.a) < 0),
    fullMarks,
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
      "agents on tasks that no loop used, and compare those scores.",
  };
}

function layOut(a: AgentSide, b: AgentSide, counts: (id: string) => boolean): Layout {
  const tasks = [a, b].flatMap(({ run }) => run.whole.run.tasks);
  const wholes = new Set(tasks.flatMap(({ id, whole }) => (whole ? id : [])));
  const ids = unionOf([a, b].map(({ run, agent }) => scoredIds(run.whole, agent))).filter(
    (id) => counts(id) && !wholes.has(id),
  );
  const first = scoresOn(a.run.whole, a.agent, ids);
  const second = scoresOn(b.run.whole, b.agent, ids);
  return { ids, a: first, b: second, common: commonTasks([first, second]) };
}

function heldOutLayout(a: AgentSide, b: AgentSide, chosen: ChosenSide[]): Layout | undefined {
  const layout = layOut(a, b, (id) => chosen.every(({ side }) => side.run.heldOut.has(id)));
  return layout.common.length > 0 ? layout : undefined;
}

function noCommonTask(a: AgentSide, b: AgentSide): InputError {
  const someTasksOf = ({ run, agent }: AgentSide): string =>
    listOf(scoredIds(run.whole, agent).map(quote), 2) || "none";
  return new InputError(
    `${a.input} and ${b.input}`,
    `no task has a score in both. The first has ${someTasksOf(a)}, and the second ${someTasksOf(b)}.`,
    "Score both agents on the same tasks, under the same ids.",
  );
}

function possiblePairs(a: AgentSide, b: AgentSide, { ids, common }: Layout): number {
  const compared = common.map((task) => ids[task]!);
  const countFor = ({ facts, run, agent }: AgentSide): number =>
    facts?.agents ?? candidatesFor(run, agent, compared);
  const ofA = countFor(a);
  const ofB = countFor(b);
  const isOnePool = a.input === b.input && a.run.whole.run.name === b.run.whole.run.name;
  return isOnePool && ofA === ofB && ofA > 1 ? (ofA * (ofA - 1)) / 2 : ofA * ofB;
}

function plainTTest({ a, b, common }: Layout): AgentComparison["tTest"] {
  const estimate = meanOf(common.map((task) => b.merits[task]! - a.merits[task]!));
  return estimate && { interval: tInterval(estimate), p: twoSidedP(estimate) };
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
