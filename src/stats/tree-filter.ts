// Draws the true levels of a tree of agents, given their scores and the variance of each edit's effect.
// It is a Kalman smoother on a tree: one pass up from the leaves, and one down, in linear time.
import { normal, type Random } from "./random.js";

/**
 * An agent's score is its level, plus its luck, plus fresh noise. Its level is its parent's, plus
 * `steps` times the drift, plus its edit's own effect. Its luck is `carried` times its parent's, plus
 * what is `renewed`. Agent 0 is the root, whose level has a flat prior. Parents come before children.
 */
export interface GaussianTree {
  parents: Int32Array;
  steps: Float64Array;
  scores: Float64Array;
  freshVariances: Float64Array;
  carried: Float64Array;
  /** Variances. The root's is that of its whole luck. */
  renewed: Float64Array;
}

/** The three unknowns at an agent. The drift is the same at all, and is carried along with the others. */
const LEVEL = 0;
const LUCK = 1;
const DRIFT = 2;
const UNKNOWNS = 3;

/**
 * The log-likelihood −½ x'Jx + h'x is stored as three rows, each a row of J followed by its h.
 */
const ROW = UNKNOWNS + 1;
const FORM = UNKNOWNS * ROW;

export class TreeFilter {
  readonly levels: Float64Array;
  drift = 0;
  private driftVariance = 0;
  private readonly lucks: Float64Array;
  /** For each agent, the likelihood of the scores at and below it. */
  private readonly forms: Float64Array;
  /** For each agent and unknown, its row as it was when it was integrated out. */
  private readonly removedRows: Float64Array;
  private readonly effectVariances: Float64Array;

  constructor(private readonly tree: GaussianTree) {
    const agents = tree.parents.length;
    this.levels = new Float64Array(agents);
    this.lucks = new Float64Array(agents);
    this.forms = new Float64Array(agents * FORM);
    this.removedRows = new Float64Array(agents * FORM);
    this.effectVariances = new Float64Array(agents);
  }

  /** Returns the scores' log-likelihood under these variances, up to a constant, and prepares `draw`. */
  weigh(effectVarianceOf: (agent: number) => number, driftVariance: number): number {
    const { parents, renewed } = this.tree;
    this.driftVariance = driftVariance;
    this.forms.fill(0);
    let logLikelihood = 0;
    for (let agent = parents.length - 1; agent >= 0; agent--) {
      this.effectVariances[agent] = agent === 0 ? Infinity : effectVarianceOf(agent);
      this.observe(agent);
      logLikelihood += this.integrate(agent, LEVEL, this.effectVariances[agent]!);
      logLikelihood += this.integrate(agent, LUCK, renewed[agent]!);
      if (agent > 0) this.passToParent(agent);
    }
    return logLikelihood + this.integrate(0, DRIFT, driftVariance);
  }

  /** Draws `levels` and `drift` from their joint posterior, under the variances last weighed. */
  draw(random: Random): void {
    const { parents, steps, carried, renewed } = this.tree;
    this.drift = 0;
    this.drift = this.shock(0, DRIFT, this.driftVariance, 0, 0, random);
    for (let agent = 0; agent < parents.length; agent++) {
      const parent = parents[agent]!;
      const level = agent === 0 ? 0 : this.levels[parent]! + steps[agent]! * this.drift;
      let luck = agent === 0 ? 0 : carried[agent]! * this.lucks[parent]!;
      luck += this.shock(agent, LUCK, renewed[agent]!, level, luck, random);
      const effect = this.shock(agent, LEVEL, this.effectVariances[agent]!, level, luck, random);
      this.lucks[agent] = luck;
      this.levels[agent] = level + effect;
    }
  }

  private observe(agent: number): void {
    const precision = 1 / this.tree.freshVariances[agent]!;
    for (let unknown = LEVEL; unknown <= LUCK; unknown++) {
      const row = agent * FORM + unknown * ROW;
      this.forms[row + LEVEL]! += precision;
      this.forms[row + LUCK]! += precision;
      this.forms[row + UNKNOWNS]! += precision * this.tree.scores[agent]!;
    }
  }

  /** Integrates out a normal shock to one unknown, and returns what that adds to the log-likelihood. */
  private integrate(agent: number, unknown: number, variance: number): number {
    const { forms, removedRows } = this;
    const removed = agent * FORM + unknown * ROW;
    for (let column = 0; column < ROW; column++) {
      removedRows[removed + column] = forms[removed + column]!;
    }
    const precision = removedRows[removed + unknown]!;
    const posteriorVariance = 1 / (1 / variance + precision);
    for (let other = 0; other < UNKNOWNS; other++) {
      const share = removedRows[removed + other]! * posteriorVariance;
      for (let column = 0; column < ROW; column++) {
        forms[agent * FORM + other * ROW + column]! -= share * removedRows[removed + column]!;
      }
    }
    const widening = variance === Infinity ? precision : 1 + variance * precision;
    return (posteriorVariance * removedRows[removed + UNKNOWNS]! ** 2 - Math.log(widening)) / 2;
  }

  /** Rewrites an agent's likelihood in its parent's unknowns, and adds it to the parent's. */
  private passToParent(agent: number): void {
    const { forms } = this;
    const steps = this.tree.steps[agent]!;
    const carried = this.tree.carried[agent]!;
    const form = agent * FORM;
    const parentForm = this.tree.parents[agent]! * FORM;
    for (let row = form; row < form + FORM; row += ROW) {
      forms[row + DRIFT]! += steps * forms[row + LEVEL]!;
      forms[row + LUCK]! *= carried;
    }
    for (let column = 0; column < ROW; column++) {
      const ofLevel = forms[form + LEVEL * ROW + column]!;
      const ofLuck = forms[form + LUCK * ROW + column]!;
      const ofDrift = forms[form + DRIFT * ROW + column]!;
      forms[parentForm + LEVEL * ROW + column]! += ofLevel;
      forms[parentForm + LUCK * ROW + column]! += carried * ofLuck;
      forms[parentForm + DRIFT * ROW + column]! += ofDrift + steps * ofLevel;
    }
  }

  /** Draws the shock to one unknown, given where the three stand before it. */
  private shock(
    agent: number,
    unknown: number,
    variance: number,
    level: number,
    luck: number,
    random: Random,
  ): number {
    const rows = this.removedRows;
    const row = agent * FORM + unknown * ROW;
    const expected =
      rows[row + LEVEL]! * level + rows[row + LUCK]! * luck + rows[row + DRIFT]! * this.drift;
    const posteriorVariance = 1 / (1 / variance + rows[row + unknown]!);
    const pull = rows[row + UNKNOWNS]! - expected;
    return posteriorVariance * pull + Math.sqrt(posteriorVariance) * normal(random);
  }
}
