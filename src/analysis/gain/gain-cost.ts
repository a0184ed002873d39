// What a run spent, and how much of that came after its last credible gain.
import type { FullRun } from "../../model/run.js";
import { isSignificant } from "../../stats/power.js";
import type { Verdict } from "../shared/verdict.js";
import type { Contender, GainCost } from "./gain-result.js";
import type { Modelling } from "./modelled-gain.js";

export interface Spending {
  run: FullRun;
  best: string;
  modelling: Modelling;
}

/** Undefined where the log states no cost. */
export function costOf(
  { run, best, modelling: { gain, obstacle, chances } }: Spending,
  { answer }: Verdict,
  alpha: number,
): GainCost | undefined {
  const spendings = [...run.agents.values()].flatMap(({ spent }) => spent ?? []);
  if (run.totalSpent === undefined && spendings.length === 0) return undefined;
  const total = run.totalSpent ?? spendings.reduce((most, spent) => Math.max(most, spent));
  const cost = {
    unit: run.costUnit ?? "units of cost",
    total,
    atBest: run.agents.get(best)!.spent,
  };
  if (obstacle || !chances || answer === "cant-tell") return cost;
  if (answer !== "yes") return { ...cost, sinceLastGain: total };
  // Held-out scores can show a gain that the run's own scores can't place in time.
  if (!isSignificant(gain.p!, alpha) || gain.estimate! < 0) return cost;

  const { agent, spent } = leadersOf(gain.agents, best).find((leader) => {
    const { chanceAsGood, chanceOfGain } = chances.get(leader.agent)!;
    return leader.agent === best || (chanceOfGain >= 1 - alpha / 2 && chanceAsGood > alpha / 2);
  })!;
  if (spent === undefined) return cost;
  return { ...cost, lastGain: { agent, spent }, sinceLastGain: total - spent };
}

/** The agents that a stop would have returned, each in its turn, and the best. */
function leadersOf(agents: readonly Contender[], best: string): Contender[] {
  const leaders = [agents[0]!];
  for (const contender of agents.slice(1)) {
    if (contender.agent === best || contender.observed > leaders.at(-1)!.observed) {
      leaders.push(contender);
    }
  }
  return leaders;
}
