// The gain to expect on fresh tasks, from the scores that the loop selected on.
import { scoredTasks, type SeedAndBest } from "../../engine/seed-and-best.js";
import type { FullRun } from "../../model/run.js";
import type { Random } from "../../stats/random.js";
import type { PairedScores } from "../shared/paired-scores.js";
import type { Obstacle } from "../shared/verdict.js";
import { familyOf, type Member } from "./family.js";
import type { Contender, ModelledGain } from "./gain-result.js";
import {
  ALL_TASKS_SHOWN,
  BEST_PARTLY_SCORED,
  FEWEST_TASKS,
  hiddenSelectionIn,
  MORE_ON_SHOWN_TASKS,
  NO_VARIATION,
  TOO_FEW_TASKS,
} from "./model-limits.js";
import { fitModel, type Belief, type Fit } from "./model.js";
import type { ScoredSubject } from "../compare/aligned-scores.js";
import { meanDifference } from "./scored-tree.js";
import { shownMarks, withoutShownTasks } from "./shown-marks.js";

/** Enough agents to hold the true best with this chance, but no more than a few. */
const RESCORED_CHANCE = 0.8;
const MOST_RESCORED = 3;

type Chances = Pick<Belief, "chanceAsGood" | "chanceOfGain">;

export interface Modelling {
  gain: ModelledGain;
  /** Why the model gives no verdict. */
  obstacle?: Obstacle;
  /** The p if the tasks that the editor saw are counted too. */
  pOnAllTasks?: number;
  /** By agent. */
  chances?: ReadonlyMap<string, Chances>;
}

/** `streamOf` gives each fit its own random stream. */
export function modelGain(
  scored: ScoredSubject,
  { seed, best }: SeedAndBest,
  logged: PairedScores,
  streamOf: (name: string) => Random,
): Modelling {
  const { grader, scorebook } = scored;
  const tasks = scoredTasks(scorebook, seed);
  const family = familyOf(grader.run, scorebook, seed, tasks);
  const bestIndex = family.findIndex(({ id }) => id === best);
  const unmodelled = (obstacle: Obstacle): Modelling => ({
    gain: {
      interpretation: "descriptive",
      agents: contendersOf(grader.run, family),
      absent: { estimate: obstacle.because },
    },
    obstacle,
  });

  if (bestIndex < 0) return unmodelled(BEST_PARTLY_SCORED);
  if (tasks.length < FEWEST_TASKS) return unmodelled(TOO_FEW_TASKS);
  const fit = family.length > 1 && fitModel(family, tasks, bestIndex, streamOf("gain"));
  if (!fit) return unmodelled(NO_VARIATION);

  const unshown = fitUnshown(scored, family, tasks, bestIndex, streamOf("gain.unshown"));
  const fits = unshown?.fit ? [fit, unshown.fit] : [fit];
  const obstacle =
    hiddenSelectionIn(scored, tasks) ?? (unshown && memorisingIn(fit, unshown.fit, bestIndex));
  const agents = contendersOf(grader.run, family, fit);
  // The other edits say little of a large one's luck, so the model claims no more than the plain test.
  const plain = fit.hasLargeEdit ? logged : undefined;
  const [plainLow, plainHigh] = plain?.interval ?? fit.interval;
  const lowest = Math.min(plainLow, ...fits.map(({ interval }) => interval[0]));
  const gain: ModelledGain = {
    estimate: fit.beliefs[bestIndex]!.estimate,
    interval: [lowest, Math.max(plainHigh, fit.interval[1])],
    p: Math.max(agreedP(fits, bestIndex), plain?.p ?? 0),
    shown: unshown && {
      tasks: unshown.shownTasks,
      estimate: unshown.fit?.beliefs[bestIndex]!.estimate,
      interval: unshown.fit?.interval,
    },
    rescore: [...new Set([seed, best, ...likeliest(agents)])],
    interpretation: obstacle ? "descriptive" : "test",
    agents,
  };
  const chances = new Map(family.map(({ id }, index) => [id, chancesOf(fits, index)]));
  return { gain, obstacle, pOnAllTasks: Math.max(fit.p, plain?.p ?? 0), chances };
}

/** In the order of their attempts. */
export function contendersOf(run: FullRun, family: readonly Member[], fit?: Fit): Contender[] {
  return family
    .map(({ id, attempts, merits }, index) => ({
      agent: id,
      attempts,
      spent: run.agents.get(id)!.spent,
      observed: meanDifference(family[0]!.merits, merits),
      estimate: fit?.beliefs[index]!.estimate,
      chance: fit?.beliefs[index]!.chance,
    }))
    .sort((a, b) => a.attempts - b.attempts);
}

function memorisingIn(fit: Fit, unshown: Fit | undefined, best: number): Obstacle | undefined {
  if (!unshown) return ALL_TASKS_SHOWN;
  return unshown.beliefs[best]!.estimate < fit.interval[0] ? MORE_ON_SHOWN_TASKS : undefined;
}

function chancesOf(fits: readonly Fit[], agent: number): Chances {
  const beliefs = fits.map((fit) => fit.beliefs[agent]!);
  return {
    chanceAsGood: Math.max(...beliefs.map(({ chanceAsGood }) => chanceAsGood)),
    chanceOfGain: Math.min(...beliefs.map(({ chanceOfGain }) => chanceOfGain)),
  };
}

/** The larger p, or 1 if the fits differ on the sign of the gain. */
function agreedP(fits: readonly Fit[], bestIndex: number): number {
  const signs = new Set(fits.map(({ beliefs }) => Math.sign(beliefs[bestIndex]!.estimate)));
  return signs.size > 1 ? 1 : Math.max(...fits.map(({ p }) => p));
}

/** Undefined if none of the tasks was shown on the way to the best. */
function fitUnshown(
  { grader: { run } }: ScoredSubject,
  family: readonly Member[],
  tasks: readonly number[],
  bestIndex: number,
  random: Random,
): { shownTasks: number; fit?: Fit } | undefined {
  if (run.sameTasks === false) return undefined;
  const marks = shownMarks(run);
  const isShown = marks.get(family[bestIndex]!.id);
  const unshown = tasks.filter((task) => !isShown?.[task]);
  const shownTasks = tasks.length - unshown.length;
  if (shownTasks === 0) return undefined;
  if (unshown.length < FEWEST_TASKS) return { shownTasks };
  return {
    shownTasks,
    fit: fitModel(withoutShownTasks(family, marks), unshown, bestIndex, random),
  };
}

function likeliest(agents: readonly Contender[]): string[] {
  const chosen: string[] = [];
  let totalChance = 0;
  for (const { agent, chance = 0 } of agents.toSorted((a, b) => b.chance! - a.chance!)) {
    if (totalChance >= RESCORED_CHANCE || chosen.length === MOST_RESCORED) break;
    chosen.push(agent);
    totalChance += chance;
  }
  return chosen;
}
