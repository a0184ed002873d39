// The path from the seed as a table, and one step's tasks by name.
import { count } from "../../model/text.js";
import { paragraph, type Block, type Cell, type Table } from "../../report/document.js";
import { capital } from "../../report/number-text.js";
import type {
  AgentStory,
  ChangedTask,
  PathStep,
  ShownTask,
  StepOrigin,
  TaskChanges,
} from "./agent-story.js";
import { editBlocks } from "./edit.view.js";
import {
  changeText,
  isRate,
  meanText,
  MOST_STEPS,
  moveCounts,
  moveText,
  moveWords,
  namedList,
  splitSuffix,
  taskScoreText,
  type Extent,
} from "./story-words.view.js";

/** The order in which the tasks shown are listed. */
const RESULTS: ShownTask["result"][] = [
  "repaired",
  "better",
  "still failed",
  "same",
  "broken",
  "worse",
  "still passed",
  "not compared",
];

/** One for each split that some agent on the path was scored on. */
export function pathTables(story: AgentStory, extent: Extent): Table[] {
  return story.splits
    .filter(({ split }) => story.path.some(({ scores }) => scores.some(isOf(split))))
    .map(({ split }) => pathTable(story, split, extent));
}

function isOf(split: string | undefined): (item: { split?: string }) => boolean {
  return (item) => item.split === split;
}

function pathTable(story: AgentStory, split: string | undefined, { all }: Extent): Table {
  const { path, scale, seed } = story;
  const hidden = all ? 0 : Math.max(0, path.length - MOST_STEPS);
  const steps = path.toSpliced(1, hidden);
  const comparisons = steps.flatMap(({ origin }) => origin?.parents ?? []);
  const changes = comparisons.flatMap((comparison) => comparison.changes.filter(isOf(split)));
  const notes: string[] = [];
  if (changes.some(({ unpaired }) => unpaired > 0)) {
    notes.push(
      "A change is over the tasks compared: those that parent and child were both scored on.",
    );
  }
  const rows = steps.flatMap((step) => stepRows(story, step, split));
  if (hidden > 0)
    rows.splice(1, 0, [`... ${count(hidden, "step")}`, ...rows[0]!.slice(1).fill("")]);
  const start = path[0]!.agent === seed ? "the seed" : path[0]!.agent;
  return {
    type: "table",
    id: "path",
    title: `Path from ${start}${splitSuffix(story, split)}`,
    headers: [
      "Agent",
      "Step",
      "Score",
      "Tasks",
      "Compared",
      isRate(scale) ? "Change, points" : "Change",
      ...moveWords(scale).map(capital),
    ],
    labelColumns: 1,
    rows,
    notes,
  };
}

/** A merge has a second row, against its other parent. */
function stepRows({ scale }: AgentStory, step: PathStep, split: string | undefined): Cell[][] {
  const { agent, origin } = step;
  const [first, other] = origin?.parents ?? [];
  const score = step.scores.find(isOf(split));
  const changeCells = (changes: readonly TaskChanges[] = []): Cell[] => {
    const change = changes.find(isOf(split));
    if (!change) return [undefined, undefined, undefined, undefined];
    return [change.tasks, changeText(change.change, scale), ...moveCounts(change)].map(String);
  };
  const row = [
    other ? `${agent} (merge)` : agent,
    origin?.step?.toString(),
    score && meanText(score.score, scale),
    score?.tasks.toString(),
    ...changeCells(first?.changes),
  ];
  if (!other) return [row];
  return [row, [`  against ${other.parent}`, "", "", "", ...changeCells(other.changes)]];
}

/** The tasks shown, then for each parent the tasks that changed, and then the edits. */
export function stepBlocks(
  story: AgentStory,
  { agent, origin }: PathStep,
  extent: Extent,
): Block[] {
  if (!origin) return [];
  const isMerge = origin.parents.length > 1;
  if (story.scale.oneScore) {
    return origin.parents.flatMap(({ parent, edit }) =>
      editBlocks(edit, `Edit from ${parent} to ${agent}`, extent),
    );
  }
  const tasks = origin.parents.flatMap(({ parent, changes }, index): Block[] => {
    const items = [
      ...(index === 0 ? shownItems(story, origin, extent) : []),
      ...changes.flatMap((change) => changeItems(story, change, extent)),
    ];
    if (changes.length === 0) items.push("The two have no full evaluations to compare.");
    const title = `From ${parent} to ${agent}${isMerge ? ", a merge" : ""}`;
    return [paragraph("", title), { type: "list", items }];
  });
  const edits = origin.parents.flatMap(({ parent, edit }) =>
    editBlocks(edit, isMerge ? `Edit, against ${parent}` : "Edit", extent),
  );
  return [...tasks, ...edits];
}

function shownItems({ scale }: AgentStory, origin: StepOrigin, extent: Extent): string[] {
  const { goal, shown, targetsNotShown, parents } = origin;
  const byResult = (title: string, tasks: readonly ShownTask[]): string[] =>
    RESULTS.flatMap((result) => {
      const alike = tasks.filter((task) => task.result === result);
      const names = alike.map((task) => shownText(task, scale.passFail));
      return names.length > 0 ? namedList(`${title}, ${result}`, names, extent) : [];
    });
  const title = shown.every(({ minibatch }) => minibatch) ? "Shown in the minibatch" : "Shown";
  const items = [...byResult(title, shown), ...byResult("Target not shown", targetsNotShown)];
  if (goal !== undefined) return [`Goal: ${goal}`, ...items];
  return items.length > 0 || parents.length > 1 ? items : ["Shown: the log names no task"];
}

function shownText({ task, before, after, result }: ShownTask, passFail: boolean): string {
  if (after === undefined) return `${task} (child not scored on it)`;
  if (before === undefined) return `${task} (parent not scored on it)`;
  if (result === "same") return `${task} (${taskScoreText(after)})`;
  const isPlain = passFail && result !== "better" && result !== "worse";
  return isPlain ? task : `${task} (${moveText(before, after)})`;
}

function changeItems(story: AgentStory, changes: TaskChanges, extent: Extent): string[] {
  const { split, repaired, broken, better, worse } = changes;
  const [up, down] = moveWords(story.scale).map(
    (word) => capital(word) + splitSuffix(story, split),
  );
  const withScores = ({ task, before, after }: ChangedTask): string =>
    `${task} (${moveText(before, after)})`;
  return [
    namedList(up!, repaired ?? better.map(withScores), extent),
    namedList(down!, broken ?? worse.map(withScores), extent),
  ];
}
