// The story of an agent that has one score and no tasks, for the terminal.
import { NO_SPLIT } from "../../model/task-grid.js";
import { count } from "../../model/text.js";
import { scoreNameOf } from "../../report/change-text.js";
import type { Cell, Table } from "../../report/document.js";
import { amountText, preciseScore } from "../../report/number-text.js";
import type { AgentStory, PathStep, TaskChanges } from "./agent-story.js";
import { changeText, meanText, MOST_STEPS, splitSuffix, type Extent } from "./story-words.view.js";

type Column = [header: string, cellOf: (step: PathStep) => Cell];

/** One table, with a column for each split. A column that no step fills is left out. */
export function scorePathTable(story: AgentStory, { all }: Extent): Table {
  const { path, seed, costUnit } = story;
  const hidden = all ? 0 : Math.max(0, path.length - MOST_STEPS);
  const steps = path.toSpliced(1, hidden);
  const columns: Column[] = [
    ["Agent", agentText],
    ["Step", ({ origin }) => origin?.step?.toString()],
    ...story.splits.flatMap(({ split }) => splitColumns(story, split)),
    ["Spent so far", ({ spent }) => (spent === undefined ? spent : amountText(spent, costUnit))],
  ];
  const filled = columns.filter(([, cellOf]) => steps.some((step) => cellOf(step) !== undefined));
  const rows = steps.map((step) => filled.map(([, cellOf]) => cellOf(step)));
  if (hidden > 0)
    rows.splice(1, 0, [`... ${count(hidden, "step")}`, ...filled.slice(1).map(() => "")]);
  return {
    type: "table",
    id: "path",
    title: `Path from ${path[0]!.agent === seed ? "the seed" : path[0]!.agent}`,
    headers: filled.map(([header]) => header),
    labelColumns: 1,
    rows,
    notes: [],
  };
}

function agentText({ agent, origin }: PathStep): string {
  const other = origin?.parents[1];
  return other ? `${agent} (merged with ${other.parent})` : agent;
}

function splitColumns(story: AgentStory, split: string | undefined): Column[] {
  const { scale } = story;
  const suffix = suffixOf(story, split);
  const scoreOf = ({ scores }: PathStep): Cell => {
    const found = scores.find((each) => each.split === split);
    return found && meanText(found.score, scale);
  };
  const changeOf = ({ origin }: PathStep): Cell => {
    const found = origin?.parents[0]?.changes.find((each) => each.split === split);
    return found && judgedChange(story, found);
  };
  return [
    [scoreNameOf(scale) + suffix, scoreOf],
    [`Change${suffix}`, changeOf],
  ];
}

export function scoreSinceSeed(story: AgentStory, changes: TaskChanges): string {
  const { digits } = story.scale.oneScore!;
  const { split, before, after } = changes;
  return (
    `Against the seed${suffixOf(story, split)}: ${preciseScore(before, digits)} to ` +
    `${preciseScore(after, digits)} as logged, a change of ${judgedChange(story, changes)}.`
  );
}

/** Where lower is better, a sign alone would mislead. */
function judgedChange({ scale }: AgentStory, { change }: TaskChanges): string {
  const text = changeText(change, scale);
  if (!scale.lowerIsBetter || change === 0) return text;
  return `${text} (${change < 0 ? "better" : "worse"})`;
}

function suffixOf(story: AgentStory, split: string | undefined): string {
  return split === NO_SPLIT ? "" : splitSuffix(story, split);
}
