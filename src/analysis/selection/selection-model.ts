import { sumBy } from "../../model/collections.js";
import { normal, type Random } from "../../stats/random.js";
import { WeightTree } from "../../stats/weight-tree.js";

export const PARENT_RULES = ["score_child_prop", "score_prop", "random", "latest"] as const;
export type ParentRule = (typeof PARENT_RULES)[number];

/** An archive that grows by selection on noisy scores. Every score here is a fraction. */
export interface SelectionModel {
  /** The attempts of each step, which all choose their parents from the archive as it was before it. */
  steps: readonly number[];
  workingRate: number;
  parentRule: ParentRule;
  start: number;
  /** Observed scores are multiples of 1 over this. Graded scores have no such grid. */
  tasks?: number;
  /** The mean of a working child's true gain. */
  gain: number;
  /** The SD of a working child's true gain. */
  tau: number;
  /** The SD of one evaluation's noise. */
  sigma: number;
}

/** The random numbers of one working child. */
interface ChildLuck {
  /** A uniform number that picks the parent. */
  parent: number;
  /** Standard normal numbers. */
  gain: number;
  noise: number;
}

/** The random numbers of one run, none of which depends on a score: each step's working children. */
type Luck = ChildLuck[][];

function drawLuck({ steps, workingRate, parentRule }: SelectionModel, random: Random): Luck {
  return steps.map((attempts) => {
    const children: ChildLuck[] = [];
    for (let attempt = 0; attempt < attempts; attempt++) {
      if (random.uniform() >= workingRate) continue;
      const parent = parentRule === "latest" ? 0 : random.uniform();
      children.push({ parent, gain: normal(random), noise: normal(random) });
    }
    return children;
  });
}

/** The agents of one simulated run after another, numbered in the order in which they were made. */
class SimulatedAgents {
  readonly trueScores: Float64Array;
  private readonly appeals: Float64Array;
  private readonly childCounts: Int32Array;
  private readonly parents: Int32Array;
  private readonly weights: WeightTree;
  private made = 0;
  /** Those of earlier steps, which alone can be parents. */
  private admitted = 0;

  constructor(
    private readonly rule: ParentRule,
    capacity: number,
  ) {
    this.trueScores = new Float64Array(capacity);
    this.appeals = new Float64Array(capacity);
    this.childCounts = new Int32Array(capacity);
    this.parents = new Int32Array(capacity);
    this.weights = new WeightTree(capacity);
  }

  restart(firstScore: number): void {
    this.weights.clear();
    this.childCounts.fill(0);
    this.trueScores[0] = firstScore;
    this.appeals[0] = appealOf(firstScore);
    this.made = 1;
    this.admitted = 1;
    this.weigh(0);
  }

  addChild(parent: number, trueScore: number, observed: number): void {
    this.childCounts[parent]!++;
    this.trueScores[this.made] = trueScore;
    this.appeals[this.made] = appealOf(observed);
    this.parents[this.made] = parent;
    this.made++;
  }

  /** Only the weights of the step's children and of their parents have changed. */
  endStep(): void {
    for (; this.admitted < this.made; this.admitted++) {
      this.weigh(this.admitted);
      this.weigh(this.parents[this.admitted]!);
    }
  }

  parentAt(share: number): number {
    return this.rule === "latest" ? this.admitted - 1 : this.weights.indexAt(share);
  }

  private weigh(agent: number): void {
    if (this.rule === "latest") return;
    this.weights.set(agent, weightOf(this.rule, this.appeals[agent]!, this.childCounts[agent]!));
  }
}

/**
 * One run under each of these models, with the same random numbers, so they may differ only in gain
 * and noise. It gives each one's best observed score after each step.
 */
export function simulateBests(models: readonly SelectionModel[], random: Random): number[][] {
  const luck = drawLuck(models[0]!, random);
  const children = sumBy(luck, (step) => step.length);
  const agents = new SimulatedAgents(models[0]!.parentRule, 1 + children);
  return models.map((model) => bestsUnder(model, luck, agents));
}

function bestsUnder(model: SelectionModel, luck: Luck, agents: SimulatedAgents): number[] {
  const { start, tasks, gain, tau, sigma } = model;
  agents.restart(start);
  const bests: number[] = [];
  let best = start;
  for (const children of luck) {
    for (const child of children) {
      const parent = agents.parentAt(child.parent);
      const trueScore = clip(agents.trueScores[parent]! + gain + tau * child.gain);
      const observed = onGrid(clip(trueScore + sigma * child.noise), tasks);
      agents.addChild(parent, trueScore, observed);
      best = Math.max(best, observed);
    }
    agents.endStep();
    bests.push(best);
  }
  return bests;
}

/** DGM's preference for a high score. */
function appealOf(score: number): number {
  return 1 / (1 + Math.exp(-10 * (score - 0.5)));
}

/** An agent's weight in the draw of a parent. */
function weightOf(rule: Exclude<ParentRule, "latest">, appeal: number, children: number): number {
  if (rule === "random") return 1;
  return rule === "score_prop" ? appeal : appeal / (1 + children);
}

function onGrid(score: number, tasks: number | undefined): number {
  return tasks === undefined ? score : Math.round(score * tasks) / tasks;
}

function clip(score: number): number {
  return Math.min(1, Math.max(0, score));
}
