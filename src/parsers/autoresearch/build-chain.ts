// Builds a run from a chain of experiments, in which each starts from the last that was kept.
import { statedDirection } from "../../model/options.js";
import { InputError } from "../../model/problems.js";
import { RunBuilder, type RunHeader } from "../../model/run-builder.js";
import type { FullRun } from "../../model/run.js";
import { quote } from "../../model/text.js";
import type { LogAccount } from "../log-account.js";
import type { ReadContext } from "../read-context.js";
import { inferDirection, movesOf, type Link } from "./chain-direction.js";
import { warnOfLines, type Experiment, type Segment } from "./experiment.js";
import { withoutStandIns } from "./stand-in-scores.js";
import { checkScale } from "./unit-slips.js";

export const EXPERIMENTS = "experiments";

export interface ChainLog {
  file: string;
  account: LogAccount;
  /** Whether the agent chose which experiments to write down. */
  isTyped: boolean;
}

/** Undefined if no experiment follows a kept one. */
export function buildChain(
  segment: Segment,
  name: string,
  { file, account, isTyped }: ChainLog,
  context: ReadContext,
): FullRun | undefined {
  const experiments = withoutStandIns(segment.experiments, file, context.warn);
  checkScale(experiments, file, context.warn);
  const links = linksOf(experiments);
  const seed = links[0]?.parent;
  const leftOut = experiments.slice(0, seed && experiments.indexOf(seed));
  account.leftOut(EXPERIMENTS, "with no kept baseline before them", leftOut.length);
  warnOfLines(
    context.warn,
    seed
      ? "The first kept experiment was taken as the baseline, and those before it were left out. " +
          "If the true baseline is missing, add it as the first row."
      : "A part of the log was left out, since no experiment in it follows a kept one.",
    file,
    leftOut,
  );
  if (!seed) return undefined;
  account.used(EXPERIMENTS, links.length + 1);
  warnOfLines(
    context.warn,
    "A kept experiment has no score, so the edits that followed it can't be compared with it. " +
      "Give it its score.",
    file,
    experiments.filter(({ status, score }) => status === "keep" && score === undefined),
  );

  const builder = new RunBuilder(file);
  if (seed.score !== undefined) builder.score(seed.id, seed.score);
  for (const [index, { parent, child }] of links.entries()) {
    if (child.score !== undefined) builder.score(child.id, child.score);
    builder.revisions.push({
      step: index + 1,
      parent: parent.id,
      child: child.id,
      targets: [],
      viable: child.score !== undefined,
      kept: child.status === "keep",
    });
  }
  const direction = directionOf(segment, links, file, context);
  const lostAttempts = missingNumbers(experiments);
  const keptAll = experiments.every(({ status }) => status === "keep");
  return builder.build({
    name,
    format: "autoresearch",
    draw: "none",
    simulated: false,
    repeatsOrdered: true,
    metric: segment.metric,
    seed: seed.id,
    best: bestKept(experiments, statedDirection(context.options) ?? direction.lowerIsBetter!),
    parentsInferred: true,
    ...direction,
    ...(lostAttempts > 0 && { lostAttempts }),
    ...(isTyped && keptAll && lostAttempts === 0 && { attemptsUnknown: true }),
  });
}

function linksOf(experiments: readonly Experiment[]): Link[] {
  const links: Link[] = [];
  let parent: Experiment | undefined;
  for (const child of experiments) {
    if (parent) links.push({ parent, child });
    if (child.status === "keep") parent = child;
  }
  return links;
}

function directionOf(
  { lowerIsBetter: stated, metric }: Segment,
  links: readonly Link[],
  file: string,
  { options }: ReadContext,
): Pick<RunHeader, "lowerIsBetter" | "directionInferred"> {
  if (stated !== undefined) return { lowerIsBetter: stated };
  const inferred = inferDirection(links);
  const given = statedDirection(options);
  // A flag that goes against the kept rows is left for the engine to apply, with its warning.
  if (given !== undefined && inferred !== !given) return { lowerIsBetter: given };
  if (inferred !== undefined) return { lowerIsBetter: inferred, directionInferred: true };
  const kept = movesOf(links, "keep");
  const discarded = movesOf(links, "discard");
  throw new InputError(
    `${file}, from line ${links[0]!.parent.line}`,
    `the log doesn't settle whether a lower ${quote(metric)} is better: it fell in ${kept.fell} ` +
      `and rose in ${kept.rose} of the kept edits, and fell in ${discarded.fell} and rose in ` +
      `${discarded.rose} of the discarded.`,
    "Give --lower-is-better or --higher-is-better. If the run went by another score, name it with --metric.",
  );
}

/** A discarded edit is never the best: the agent may have found its score to be false. */
function bestKept(experiments: readonly Experiment[], lowerIsBetter: boolean): string | undefined {
  const sign = lowerIsBetter ? 1 : -1;
  const kept = experiments.filter(({ status, score }) => status === "keep" && score !== undefined);
  return kept.toSorted((a, b) => sign * (a.score! - b.score!))[0]?.id;
}

/** The gaps in the log's own numbering, if it numbers every experiment in order. */
function missingNumbers(experiments: readonly Experiment[]): number {
  const numbers = experiments.map(({ number }) => number ?? NaN);
  const steps = numbers.slice(1).map((number, index) => number - numbers[index]!);
  // Numbers that never go up by one may be times, or steps of training.
  const isCount = steps.every((step) => Number.isInteger(step) && step > 0) && steps.includes(1);
  return isCount ? numbers.at(-1)! - numbers[0]! - steps.length : 0;
}
