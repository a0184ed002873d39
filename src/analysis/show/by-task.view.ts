// The table by task: which the best lost, which flip back and forth, and which are never solved.
import { count } from "../../model/text.js";
import type { Cell, Table } from "../../report/document.js";
import type { AgentStory, TaskRecord } from "./agent-story.js";
import { splitSuffix, taskScoreText, type Extent } from "./story-words.view.js";

const MOST_OF_A_KIND = 4;
const BACK_AND_FORTH = 2;

export function taskTables(story: AgentStory, extent: Extent): Table[] {
  return story.splits.map(({ split }) => taskTable(story, split, extent));
}

function taskTable(story: AgentStory, split: string | undefined, { all }: Extent): Table {
  const { scale } = story;
  const tasks = story.tasks.filter((task) => task.split === split);
  const lossOf = ({ seed, best }: TaskRecord): number => Math.abs(best! - seed!);
  const lost = tasks.filter((task) => task.lostByBest).sort((a, b) => lossOf(b) - lossOf(a));
  const flipping = tasks.filter(flipsBack).sort((a, b) => b.flips - a.flips);
  const unsolved = tasks.filter((task) => task.neverSolved).sort((a, b) => b.agents - a.agents);
  const kinds = [lost, flipping, unsolved];
  const listed = new Set(kinds.flatMap((kind) => (all ? kind : kind.slice(0, MOST_OF_A_KIND))));
  const hidden = new Set(kinds.flat()).size - listed.size;

  const compared = tasks.filter(({ seed, best }) => seed !== undefined && best !== undefined);
  const ofCompared = compared.length < tasks.length ? ` (of ${compared.length} compared)` : "";
  const lostWords = scale.passFail ? "lost from seed to best" : "worse from seed to best";
  const totals = [
    ...(compared.length > 0 ? [`${lost.length} ${lostWords}${ofCompared}`] : []),
    `${flipping.length} flipping back and forth`,
    `${unsolved.length} never solved`,
  ];
  const notes = hidden > 0 ? [`... ${count(hidden, "more task")}`] : [];
  if (!scale.passFail) {
    const mark = `${scale.lowerIsBetter ? "at most" : "at least"} ${scale.passAt}`;
    notes.push(`Solved is a score of ${mark} (--pass-at). A flip is any turn in the score.`);
  }
  return {
    type: "table",
    id: "by-task",
    title: `Of ${count(tasks.length, "task")}${splitSuffix(story, split)}: ${totals.join(", ")}`,
    headers: ["Task", "Finding", "Agents that solve it", "Flips", "Seed", "Best"],
    labelColumns: 2,
    rows: [...listed].map((task) => taskRow(task, scale.passFail)),
    notes,
  };
}

function flipsBack({ flips }: TaskRecord): boolean {
  return flips >= BACK_AND_FORTH;
}

function taskRow(record: TaskRecord, passFail: boolean): Cell[] {
  const { task, agents, solvedBy, flips, seed, best } = record;
  const findings: string[] = [];
  if (record.lostByBest) findings.push(passFail ? "lost" : "worse");
  if (flipsBack(record)) findings.push("flips");
  if (record.neverSolved) findings.push("never solved");
  const scores = [seed, best].map((score) => (score === undefined ? score : taskScoreText(score)));
  return [task, findings.join(", "), `${solvedBy} of ${agents}`, String(flips), ...scores];
}
