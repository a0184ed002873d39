import type { Cell, Table } from "../../report/document.js";
import { cell, interval, pValue } from "../../report/number-text.js";
import type { Labelled } from "../../report/row-labels.js";
import { verdictWords } from "../shared/verdict.view.js";
import type { Contender, GainEstimate } from "./gain-result.js";
import {
  chanceText,
  costText,
  expectedGain,
  haveTasks,
  unitOf,
  type GainUnit,
} from "./gain-text.view.js";

type Runs = readonly Labelled<GainEstimate>[];

/** A gain as its table shows it, so that a saved table holds the numbers that were printed. */
function changeCell(value: number | undefined, { factor, change }: GainUnit): Cell {
  return value === undefined ? undefined : { text: change(value), value: factor * value };
}

function scoreCell(value: number, { factor, score }: GainUnit): Cell {
  return { text: score(value), value: factor * value };
}

function unitNote(runs: Runs): string {
  if (runs.every(({ result }) => result.passFail)) return "Gains are in points.";
  return runs.some(({ result }) => result.passFail)
    ? "Gains are in points where scores are percentages, and otherwise in the score's unit."
    : "Gains are in the score's unit, and positive is better.";
}

function expectedNote(runs: Runs): string {
  const again = "if both were scored again on the same benchmark, allowing for choosing the best.";
  if (!haveTasks(runs)) return `Expected: ${again}`;
  const fresh = "Expected: on fresh tasks, by a model that allows for choosing the best.";
  return runs.some(({ result }) => result.oneScore)
    ? `${fresh} With one score an agent: ${again}`
    : fresh;
}

function tasksHeader(runs: Runs): string[] {
  return haveTasks(runs) ? ["Tasks"] : [];
}

function tasksCell(runs: Runs, { oneScore }: GainEstimate, tasks: number): Cell[] {
  return haveTasks(runs) ? [oneScore ? undefined : cell(tasks)] : [];
}

export function gainTable(runs: Runs): Table {
  const notes = [`${unitNote(runs)} ${expectedNote(runs)}`];
  if (runs.some(({ result }) => result.basis === "held-out")) {
    notes.push(
      "Where a verdict is marked held-out, it and the expected gain come from the held-out scores.",
    );
  }
  if (runs.some(({ result }) => result.pAdjusted !== undefined)) {
    notes.push("Verdicts allow for the number of runs, by Holm's method. Intervals don't.");
  }
  return {
    type: "table",
    id: "gain",
    title: "Gain of the best over the seed",
    headers: [
      "Run",
      "Best",
      ...tasksHeader(runs),
      "Seed's score",
      "Best's score",
      "Logged",
      "Expected",
      "95% interval",
      "Verdict",
    ],
    labelColumns: 2,
    rows: runs.map((run) => gainRow(run, runs)),
    notes,
  };
}

function gainRow({ label, result }: Labelled<GainEstimate>, runs: Runs): Cell[] {
  const unit = unitOf(result);
  const expected = expectedGain(result);
  return [
    label,
    result.best === result.seed ? "the seed" : result.best,
    ...tasksCell(runs, result, result.tasks),
    scoreCell(result.seedScore, unit),
    scoreCell(result.bestScore, unit),
    changeCell(result.observed, unit),
    changeCell(expected?.estimate, unit),
    interval(expected?.interval, unit.change),
    `${verdictWords(result.verdict)}${result.basis === "held-out" ? " (held-out)" : ""}`,
  ];
}

export function heldOutTable(runs: Runs): Table {
  const rows = runs.flatMap(({ label, result }) => {
    const { heldOut } = result;
    if (!heldOut) return [];
    const unit = unitOf(result);
    const row = [
      label,
      heldOut.split,
      ...tasksCell(runs, result, heldOut.tasks),
      scoreCell(heldOut.before, unit),
      scoreCell(heldOut.after, unit),
      changeCell(heldOut.difference, unit),
      interval(heldOut.interval, unit.change),
      cell(heldOut.p, pValue),
    ];
    return [row];
  });
  return {
    type: "table",
    id: "gain-held-out",
    title: haveTasks(runs) ? "Gain on held-out tasks" : "Gain in the held-out score",
    headers: [
      "Run",
      "Split",
      ...tasksHeader(runs),
      "Seed's score",
      "Best's score",
      "Gain",
      "95% interval",
      "p",
    ],
    labelColumns: 2,
    rows,
    notes: [
      `${unitNote(runs)} p: two-sided, ${haveTasks(runs) ? "paired by task; McNemar's for passes and failures" : "against the noise on that split, where it is known"}.`,
    ],
  };
}

export function costTable(runs: Runs): Table {
  return {
    type: "table",
    id: "gain-cost",
    title: "Cost",
    headers: ["Run", "Unit", "Last credible gain", "Total", "Best found at", "Since that gain"],
    labelColumns: 3,
    rows: runs.flatMap(({ label, result: { cost } }) => {
      if (!cost) return [];
      const { unit, total, atBest, lastGain, sinceLastGain } = cost;
      const gainer = lastGain?.agent ?? (sinceLastGain === undefined ? undefined : "none");
      const amounts = [total, atBest, sinceLastGain].map((amount) => cell(amount, costText));
      return [[label, unit, gainer, ...amounts]];
    }),
    notes: [
      "Last credible gain: the first leader that credibly beats the seed, and may be as good as the best. What was " +
        "spent since doesn't show that going on would find nothing.",
    ],
  };
}

export function rescoreTable(runs: Runs): Table {
  const rows = runs.flatMap((run) => {
    const { agents, rescore = [], interpretation, basis } = run.result;
    if (interpretation === "descriptive" || basis === "held-out" || rescore.length < 2) return [];
    return agents
      .filter(({ agent }) => rescore.includes(agent))
      .map((agent) => agentRow(run, agent));
  });
  return { ...agentsTable(runs, rows), id: "gain-rescore", title: "Agents to score again" };
}

export function everyAgentTable(runs: Runs): Table {
  const rows = runs.flatMap((run) => run.result.agents.map((agent) => agentRow(run, agent)));
  return agentsTable(runs, rows);
}

function agentsTable(runs: Runs, rows: Cell[][]): Table {
  return {
    type: "table",
    id: "gain-agents",
    title: "Each agent's gain over the seed",
    headers: ["Run", "Agent", "Attempt", "Logged", "Expected", "Chance of being best", "Held out"],
    labelColumns: 2,
    rows,
    notes: [unitNote(runs)],
  };
}

function agentRow({ label, result }: Labelled<GainEstimate>, contender: Contender): Cell[] {
  const unit = unitOf(result);
  const { agent, attempts, observed, estimate, chance } = contender;
  const holds = result.interpretation === "test";
  return [
    label,
    agent,
    cell(attempts),
    changeCell(observed, unit),
    holds ? changeCell(estimate, unit) : undefined,
    holds ? cell(chance, chanceText) : undefined,
    changeCell(contender.heldOut, unit),
  ];
}
