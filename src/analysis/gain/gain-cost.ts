// What a run spent, and how much of that came after its last credible gain.
import type { FullRun } from "../../model/run.js";
import type { Contender, GainCost } from "./gain-result.js";
import type { Modelling } from "./modelled-gain.js";

/** Undefined where the log states no cost. */
export function costOf(
  run: FullRun,
  best: string,
  { gain, obstacle, chancesAsGood }: Modelling,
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
  if (obstacle || !chancesAsGood) return cost;

  const { agent, spent } = leadersOf(gain.agents, best).find(
    (leader) => chancesAsGood.get(leader.agent)! > alpha / 2,
  )!;
  if (agent === gain.agents[0]!.agent) return { ...cost, sinceLastGain: total };
  return spent === undefined
    ? cost
    : { ...cost, lastGain: { agent, spent }, sinceLastGain: total - spent };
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
