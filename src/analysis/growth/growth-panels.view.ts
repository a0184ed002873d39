import { firstOccurrences, groupBy } from "../../model/collections.js";
import { PLAIN_WORDS, workingChild, type SystemWords } from "../../model/system-words.js";
import {
  RUN,
  type Mark,
  type Panel,
  type PanelNote,
  type Plot,
  type Range,
} from "../../report/figures/plot.js";
import { capital } from "../../report/number-text.js";
import { inPercent, placeOf, sizes } from "../../report/panel-parts.js";
import { ATTEMPTS_AXIS } from "../shared/attempts-axis.view.js";
import { bySharedAxis, PASSES, type Course } from "./course.view.js";
import { originText } from "./noise-text.view.js";

type Runs = readonly Course[];

const HALVES = ["Earlier half", "Later half"];

/** The share of the scores' range that an axis leaves free at each end. */
const AXIS_MARGIN = 0.03;

export function changesPanel(allRuns: Runs, words: SystemWords): Panel | undefined {
  // A run needs two working children to be drawn.
  const runs = allRuns.filter(({ changes }) => changes?.sd !== undefined);
  if (runs.length === 0) return undefined;
  const children = sizes(runs.map(({ changes }) => changes!.changes.length));
  const [child] = workingChild(words);
  const title = `Score change of each ${child}`;
  const isReversed = runs.some(({ result }) => result.scores?.lowerIsBetter);
  const reversal = isReversed
    ? " Where lower is better the sign is reversed, so right is better."
    : "";
  const withNoise = runs.filter(({ changes }) => changes!.noise);
  const band =
    withNoise.length > 0
      ? " The grey band is twice the SD of a change from re-evaluation alone, on either side of 0."
      : "";
  return {
    name: "changes",
    figure: "figure-3",
    title,
    formerNames: { [title]: "Score change of each working child" },
    caption:
      `Each dot is one ${child}'s score minus its parent's (${children}), and the large mark ` +
      `beneath is their mean.${band}${reversal}`,
    notes: noiseNotes(withNoise),
    plots: bySharedAxis(runs).map((alike) => changesPlot(alike, words)),
  };
}

/** Where the band's SD comes from. Runs are named only where they differ in that. */
function noiseNotes(runs: Runs): PanelNote[] {
  const from = runs[0]?.changes!.noise!.from;
  const byOrigin = groupBy(runs, ({ changes }) => originText(changes!.noise!));
  return [...byOrigin].map(([origin, alike]) => {
    if (from !== undefined) {
      return { before: "That SD is taken from ", names: [from], after: `, and is ${origin}.` };
    }
    if (byOrigin.size === 1)
      return { before: "That SD is each run's own", names: [], after: `, and is ${origin}.` };
    const names = firstOccurrences(alike.map(({ parts }) => parts[0]));
    return { before: "For ", names, after: `, that SD is ${origin}.` };
  });
}

function changesPlot(runs: Runs, words: SystemWords): Plot {
  const { scoring, unit } = runs[0]!;
  return {
    kind: "rows",
    heading: scoring,
    axis: { title: unit.changeAxis },
    marks: runs.map(changesMark),
    eachName: `One ${words.child[0]}`,
    estimateName: "Mean",
    bandName: runs.some(({ changes }) => changes!.noise) ? "±2 SD of the noise" : undefined,
  };
}

function changesMark(course: Course): Mark {
  const { changes, mean, noise } = course.changes!;
  return {
    ...placeOf(course),
    each: changes,
    estimate: mean,
    band: noise && [-2 * noise.sd, 2 * noise.sd],
  };
}

export function viabilityPanel(runs: Runs, words: SystemWords): Panel | undefined {
  const halves = runs.flatMap(({ result }) => result.viability);
  if (halves.length === 0) return undefined;
  const attempts = sizes(halves.map((half) => half.attempts));
  const marks = runs.flatMap(viabilityMarks);
  // Plainly put, a working child here must also have been evaluated on enough tasks.
  const isPlain = words.working === PLAIN_WORDS.working;
  const state = isPlain ? "viable" : words.working;
  const title = isPlain ? "Viability" : capital(`${state} ${words.attempt[1]}`);
  const fate = isPlain ? "could run (was viable)" : `was ${state}`;
  const axisTitle = `${capital(state)} (%)`;
  return {
    name: "viability",
    figure: "figure-3",
    title,
    formerNames: { [title]: "Viability", [axisTitle]: "Viable (%)" },
    caption:
      `The share of ${words.attempt[1]} whose ${words.child[0]} ${fate}, ` +
      `in each half of a run (${attempts}), with 95% Clopper-Pearson intervals.`,
    plots: [
      {
        kind: "rows",
        axis: { title: axisTitle, domain: [0, 100] },
        marks,
        seriesFactor: words.attempt[1],
        noteName: capital(state),
      },
    ],
  };
}

function viabilityMarks(course: Course): Mark[] {
  return course.result.viability.map(({ rate, interval, viable, attempts }, half) => ({
    ...placeOf(course),
    series: HALVES[half],
    estimate: 100 * rate,
    interval: inPercent(interval),
    note: `${viable}/${attempts}`,
  }));
}

export function standingsPanel(allRuns: Runs, words: SystemWords): Panel | undefined {
  const runs = allRuns.filter(({ standings }) => standings.length > 1);
  if (runs.length === 0) return undefined;
  const attempts = sizes(runs.map(({ standings }) => standings.at(-1)!.attempts));
  return {
    name: "scores",
    figure: "scores-over-time",
    title: "Score over time",
    formerNames: { Best: "best", Mean: "mean" },
    caption:
      `The best and the mean observed score among the first agent and the ${workingChild(words)[1]} so ` +
      `far, a line a run (${attempts} ${words.attempt[1]}).`,
    plots: bySharedAxis(runs).flatMap((alike) => {
      const domain = scoreDomain(alike);
      return [standingsPlot(alike, "best", domain), standingsPlot(alike, "mean", domain)];
    }),
  };
}

/** One range for both plots, so that they can be compared. */
function scoreDomain(runs: Runs): Range {
  const { unit } = runs[0]!;
  const scores = runs.flatMap(({ standings }) =>
    standings.flatMap(({ best, mean }) => [unit.axisFactor * best, unit.axisFactor * mean]),
  );
  // A long run has too many scores to pass them all as arguments.
  const lowest = scores.reduce((least, score) => Math.min(least, score));
  const highest = scores.reduce((most, score) => Math.max(most, score));
  if (unit === PASSES) return [Math.floor(lowest) - 1, Math.ceil(highest) + 1];
  // A score that never moved still needs an axis of some length.
  const margin = AXIS_MARGIN * (highest - lowest || Math.abs(highest) || 1);
  return [lowest - margin, highest + margin];
}

function standingsPlot(runs: Runs, score: "best" | "mean", domain: Range): Plot {
  const { scoring, unit } = runs[0]!;
  return {
    kind: "lines",
    heading: scoring === undefined ? capital(score) : `${scoring}, ${score}`,
    x: ATTEMPTS_AXIS,
    y: { title: unit.scoreAxis, domain },
    seriesFactor: RUN,
    lines: runs.map(({ parts, standings }) => ({
      series: parts[0],
      step: true,
      points: standings.map((standing) => [standing.attempts, unit.axisFactor * standing[score]]),
    })),
  };
}
