// A comparison for the terminal: the verdict, the numbers, and then the tasks or the runs.
import { count, listOf } from "../../model/text.js";
import { scoreNameOf } from "../../report/change-text.js";
import { paragraph, type Block, type Table } from "../../report/document.js";
import {
  amountText,
  fixed,
  interval,
  points,
  preciseScore,
  pStatement,
  scoreChange,
  scoreText,
} from "../../report/number-text.js";
import { verdictWords } from "../shared/verdict.view.js";
import type {
  AgentComparison,
  ComparedAgent,
  Comparison,
  Configuration,
  RunComparison,
  RunMeasure,
  ScoreComparison,
  ScoredAgent,
  TaskDifference,
} from "./comparison-result.js";

const MOST_TASKS = 20;
const POINTS = 100;

const TEST_NAMES = {
  mcnemar: "McNemar's exact test",
  "paired-t": "paired t-test",
  welch: "Welch's test",
  "given-noise": "by the noise that was given",
  "pooled-noise": "by the noise of the log's repeats",
};

const MEASURE_NAMES: Record<RunMeasure, string> = {
  "held-out-gain": "Held-out gain",
  "held-out-score": "Held-out score",
  "best-score": "Logged best score",
};

/** Passes are shown in per cent and in points, and graded scores in their own unit. */
interface Printer {
  score: (value: number) => string;
  change: (value: number) => string;
  /** A change without its sign, and with its unit. */
  size: (value: number) => string;
  unit: string;
}

export function comparisonBlocks(comparison: Comparison): Block[] {
  const print = printerFor(comparison);
  const details = detailBlocks(comparison, print);
  const cautions = comparison.cautions.map((caution) => paragraph(caution));
  return [verdictBlock(comparison, print), ...details, ...cautions];
}

function detailBlocks(comparison: Comparison, print: Printer): Block[] {
  switch (comparison.unit) {
    case "task":
      return agentBlocks(comparison, print);
    case "evaluation":
      return scoreBlocks(comparison, print);
    case "run":
      return runBlocks(comparison, print);
  }
}

function printerFor({ fullMarks, oneScore }: Comparison): Printer {
  if (fullMarks === undefined) {
    const score = oneScore ? (value: number) => preciseScore(value, oneScore.digits) : scoreText;
    return { score, change: scoreChange, size: scoreText, unit: "" };
  }
  const inPoints = (value: number): number => (POINTS * value) / fullMarks;
  return {
    score: (value) => `${fixed(inPoints(value), 1)}%`,
    change: (value) => points(inPoints(value)),
    size: (value) => `${fixed(inPoints(value), 1)} points`,
    unit: " points",
  };
}

function verdictBlock(comparison: Comparison, print: Printer): Block {
  const { verdict, margin, simulated } = comparison;
  const meanings = {
    yes: "B is better.",
    harm: "B is worse.",
    "no-evidence": "The difference could be chance, which doesn't show that the two are alike.",
    "ruled-out": `B is not better by ${print.size(margin ?? 0)} or more.`,
    "cant-tell": `${verdict.because} ${verdict.remedy}`,
  };
  const mark = simulated ? " (simulated data)" : "";
  const lead = `Is B better than A?  ${verdictWords(verdict)}${mark}`;
  return paragraph(meanings[verdict.answer], lead);
}

/** The difference with its interval and its p, as far as there are any, and how they were made. */
function differenceLines(
  comparison: AgentComparison | ScoreComparison | RunComparison,
  print: Printer,
): string[] {
  const { difference, p, tTest, interpretation, roughInterval } = comparison;
  const range = interval(comparison.interval, print.change);
  const estimate = `B's lead: ${print.change(difference!)}${print.unit}${range ? ` ${range}` : ""}`;
  if (p === undefined) return [estimate];

  const plain = tTest && `${interval(tTest.interval, print.change)}, ${pStatement(tTest.p)}`;
  const given = `${range}, ${pStatement(p)}`;
  const isWidened = plain !== undefined && plain !== given;
  const allowance = comparison.unit === "task" ? "skew" : "the choice of tasks";
  const method = `${TEST_NAMES[comparison.test!]}${isWidened ? `, allowing for ${allowance}` : ""}`;
  const standing = interpretation === "descriptive" ? "; descriptive only" : "";
  const lines = [`${estimate}, ${pStatement(p)} (${method}${standing})`];
  if (isWidened) lines.push(`Without that allowance: ${plain}`);
  if (roughInterval) lines.push(`The interval is rough. ${roughInterval}`);
  return lines;
}

function agentBlocks(comparison: AgentComparison, print: Printer): Block[] {
  const { a, b, tasks, on, better, worse, test } = comparison;
  const sideText = ({ score, input, agent }: ComparedAgent): string =>
    `${print.score(score)}  ${input}${agent === undefined ? "" : `, agent ${agent}`}`;
  const taskText = (task: TaskDifference): string =>
    test === "mcnemar"
      ? task.task
      : `${task.task} (${print.score(task.a)} to ${print.score(task.b)})`;
  const repeats =
    a.evaluations + b.evaluations > 2 * tasks
      ? `, each the mean of its repeats (${a.evaluations} evaluations of A, and ${b.evaluations} of B)`
      : "";
  const taskLists = Object.entries({
    "B did better on": better.map(taskText),
    "B did worse on": worse.map(taskText),
    "Only A has a score on": a.only,
    "Only B has a score on": b.only,
  }).filter(([, names]) => names.length > 0);
  return [
    paragraph(`On ${count(tasks, on === "held-out" ? "held-out task" : "task")}${repeats}:`),
    {
      type: "list",
      items: [`A: ${sideText(a)}`, `B: ${sideText(b)}`, ...differenceLines(comparison, print)],
    },
    ...taskLists.map(([lead, names]) =>
      paragraph(listOf(names, MOST_TASKS), `${lead} ${count(names.length, "task")}`),
    ),
  ];
}

function scoreBlocks(comparison: ScoreComparison, print: Printer): Block[] {
  const { a, b, on, oneScore, lowerIsBetter } = comparison;
  const sideText = ({ score, input, agent, evaluations }: ScoredAgent): string => {
    const repeats = evaluations > 1 ? `, the mean of ${evaluations} evaluations` : "";
    return `${print.score(score)}  ${input}${agent === undefined ? "" : `, agent ${agent}`}${repeats}`;
  };
  const heldOut = on === "held-out" ? ", held out" : "";
  const better = lowerIsBetter ? ", where lower is better" : "";
  const items = [`A: ${sideText(a)}`, `B: ${sideText(b)}`, ...differenceLines(comparison, print)];
  return [paragraph(`${scoreNameOf({ oneScore })}${heldOut}${better}:`), { type: "list", items }];
}

function runBlocks(comparison: RunComparison, print: Printer): Block[] {
  const { a, b, measure, tasks, budget, oneScore } = comparison;
  const printValue = measure === "held-out-gain" ? print.change : print.score;
  const unit = measure === "held-out-gain" ? print.unit : "";
  const source = budget.setBy === undefined ? "" : `, the least that any spent (${budget.setBy})`;
  const cutText = `Every run is cut to ${amountText(budget.amount)} ${budget.unit}${source}.`;
  const table = runsTable(comparison, printValue);
  if (comparison.difference === undefined) return [paragraph(cutText), table];
  const over = oneScore ? `in ${oneScore.metric}` : `on ${count(tasks!, "task")}`;

  const sideText = ({ mean, runs, input }: Configuration): string =>
    `${printValue(mean!)}${unit}, the mean of ${count(runs.length, "run")} in ${input}`;
  const items = [`A: ${sideText(a)}`, `B: ${sideText(b)}`, ...differenceLines(comparison, print)];
  return [
    paragraph(`${cutText} ${MEASURE_NAMES[measure]}, ${over}:`),
    { type: "list", items: [...items, ...methodNotes(comparison, print)] },
    table,
  ];
}

function methodNotes(comparison: RunComparison, print: Printer): string[] {
  const { a, b, difference, p, test, verdict } = comparison;
  const notes: string[] = [];
  const [leader, { luck }] = difference! > 0 ? ["B", b] : ["A", a];
  if (p !== undefined && luck !== undefined && verdict.answer !== "no-evidence") {
    notes.push(
      `To count, a lead of ${leader}'s must clear an allowance for luck of ${print.size(luck)}`,
    );
  }
  if (test === "paired-t")
    notes.push("Runs were paired by name. If they share no seed, give --unpaired");
  return notes;
}

function runsTable(comparison: RunComparison, printValue: (value: number) => string): Table {
  const { a, b, budget, measure } = comparison;
  return {
    type: "table",
    id: "compared-runs",
    title: "Runs",
    headers: [
      "Side",
      "Run",
      "Best within budget",
      `All its ${budget.unit}`,
      MEASURE_NAMES[measure],
    ],
    labelColumns: 3,
    rows: Object.entries({ A: a, B: b }).flatMap(([letter, { runs }]) =>
      runs.map(({ run, best, spent, value }) => [
        letter,
        run,
        best,
        amountText(spent),
        value === undefined ? undefined : printValue(value),
      ]),
    ),
    notes: [],
  };
}
