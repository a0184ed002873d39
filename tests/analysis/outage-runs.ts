// Simulated runs, with and without an outage.
import seedrandom from "seedrandom";
import { RunBuilder } from "../../src/model/run-builder.js";
import type { FullRun } from "../../src/model/run.js";

export interface World {
  tasks: number;
  children: number;
  /** The seed's strength, in log odds on a task of middling difficulty. */
  strength: number;
  /** The standard deviation of an edit's effect, in log odds. */
  editSd: number;
  /** Partial credit, or the cost of 1 minus it, in place of passes. */
  scores?: "graded" | "cost";
}

const TASK_SD = 1.5;

/** Each parent is the better of two agents drawn at random. `outage` is the child that scores nothing. */
export function simulateRun(world: World, seed: string, outage?: string): FullRun {
  const random = seedrandom.xor4096(seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const logistic = (x: number) => 1 / (1 + Math.exp(-x));
  const ease = Array.from({ length: world.tasks }, () => TASK_SD * normal());
  const builder = new RunBuilder();
  const agents: { id: string; strength: number; total: number }[] = [];

  function evaluate(id: string, strength: number) {
    let total = 0;
    for (const [task, taskEase] of ease.entries()) {
      const odds = strength + taskEase;
      const earned = world.scores ? logistic(odds + normal()) : Number(random() < logistic(odds));
      const credit = id === outage ? 0 : earned;
      const score = world.scores === "cost" ? 1 - credit : credit;
      builder.agent(id).outcomes.push({ task: builder.task(`t${task}`), score });
      total += credit;
    }
    agents.push({ id, strength, total });
  }

  const anyAgent = () => agents[Math.floor(random() * agents.length)];
  evaluate("seed", world.strength);
  for (let step = 1; step <= world.children; step++) {
    const first = anyAgent();
    const second = anyAgent();
    const parent = first.total >= second.total ? first : second;
    const child = `c${step}`;
    builder.revisions.push({ step, parent: parent.id, child, targets: [], viable: true });
    evaluate(child, parent.strength + world.editSd * normal());
  }
  return builder.build({
    name: "run",
    format: "tables",
    draw: "none",
    simulated: true,
    repeatsOrdered: true,
  });
}
