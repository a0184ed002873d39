// Adds outcomes to a run that has been built.
import { LABEL_COLUMNS, type Agent, type FullRun, type LabelColumn, type Outcomes } from "./run.js";

export interface AddedOutcome extends Partial<Record<LabelColumn, string>> {
  /** An index into the run's tasks. */
  task: number;
  score: number;
}

/** `added` is by agent, with each task's repeats in order. The run itself is not changed. */
export function withOutcomes(run: FullRun, added: ReadonlyMap<string, AddedOutcome[]>): FullRun {
  const indexes = new Map(run.labels.map((label, index) => [label, index]));
  const labelOf = (text = ""): number => {
    if (!indexes.has(text)) indexes.set(text, indexes.size);
    return indexes.get(text)!;
  };
  const agents = new Map<string, Agent>(run.agents);
  for (const [id, rows] of added) {
    const agent = agents.get(id)!;
    const outcomes = sorted(appended(agent.outcomes, rows, labelOf));
    agents.set(id, {
      ...agent,
      outcomes,
      submitted: agent.submitted && agent.submitted + rows.length,
    });
  }
  return { ...run, agents, labels: [...indexes.keys()] };
}

function appended(
  before: Outcomes,
  rows: readonly AddedOutcome[],
  labelOf: (text?: string) => number,
): Outcomes {
  const outcomes: Outcomes = {
    task: Uint32Array.from([...before.task, ...rows.map(({ task }) => task)]),
    score: Float64Array.from([...before.score, ...rows.map(({ score }) => score)]),
  };
  if (before.weight)
    outcomes.weight = Float64Array.from([...before.weight, ...rows.map(() => NaN)]);
  for (const column of LABEL_COLUMNS) {
    if (!before[column] && rows.every((row) => row[column] === undefined)) continue;
    const earlier = before[column] ?? new Uint32Array(before.task.length);
    outcomes[column] = Uint32Array.from([...earlier, ...rows.map((row) => labelOf(row[column]))]);
  }
  return outcomes;
}

/** The sort is stable, so repeats keep their order. */
function sorted(outcomes: Outcomes): Outcomes {
  const keys = [outcomes.scoring, outcomes.screening, outcomes.task].filter(
    (key) => key !== undefined,
  );
  const order = [...outcomes.task.keys()].sort((a, b) =>
    keys.reduce((difference, key) => difference || key[a]! - key[b]!, 0),
  );
  const columns = Object.entries(outcomes) as [string, Uint32Array | Float64Array][];
  const reordered = columns.map(([name, column]) => [
    name,
    column.map((_, row) => column[order[row]!]!),
  ]);
  return Object.fromEntries(reordered) as Outcomes;
}
