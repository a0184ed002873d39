// Is the best agent really better than the seed? Its own score can't say, since it was chosen for it.
import type { Requested } from "../../engine/core-results.js";
import type { Dataset } from "../../engine/dataset.js";
import type { Selector } from "../../engine/filter.js";
import type { Analysed } from "../../engine/quantity.js";
import { scoredTasks, seedAndBestOf } from "../../engine/seed-and-best.js";
import type { Subject } from "../../engine/subject.js";
import { withoutSplits } from "../../engine/without-splits.js";
import type { Margins } from "../../model/options.js";
import { holm } from "../../stats/holm.js";
import { randomStream } from "../../stats/random.js";
import { pairScores } from "../shared/paired-scores.js";
import { costOf } from "./gain-cost.js";
import type { Gain } from "./gain-result.js";
import { decisiveP, verdictOn, type PendingGain } from "./gain-verdict.js";
import { heldOutGainOf } from "./held-out-gain.js";
import { modelGain } from "./modelled-gain.js";
import type { GainRequest } from "./request.js";
import type { ScoredRun } from "./scored-run.js";

export interface GainEntry extends Requested, Analysed<Gain>, Margins {
  kind: "gain";
}

type NoGain = Extract<Gain, { reason: string }>;

const NOT_POOLED = "Each run has a best of its own, so gains are not pooled.";
const FILTERED =
  "The plan's filter leaves out some attempts, and the best was chosen from among them all.";

export function computeGain(request: GainRequest, data: Dataset): GainEntry {
  const { id, kind, margin, scoreMargin } = request;
  const standards = { alpha: data.options.alpha, margin, scoreMargin };
  const selects = data.selector(request);
  const pending = data.subjects.map((subject) => pendingGainOf(subject, selects, data));

  const tested = pending
    .filter((run) => "gain" in run)
    .filter((run) => decisiveP(run) !== undefined);
  const adjusted = holm(tested.map((run) => decisiveP(run)!));
  const pByRun = new Map(tested.map((run, index) => [run, adjusted[index]!]));
  const runs = pending.map((run, index) => {
    const name = data.runs[index]!.name;
    if (!("gain" in run)) return { run: name, result: run };
    const p = pByRun.get(run);
    const pAdjusted = tested.length > 1 ? p : undefined;
    return { run: name, result: { ...run.gain, pAdjusted, verdict: verdictOn(run, p, standards) } };
  });
  const pooled = runs.length === 1 ? runs[0]!.result : { reason: NOT_POOLED };
  return { id, kind, margin, scoreMargin, runs, pooled };
}

function pendingGainOf(subject: Subject, selects: Selector, data: Dataset): PendingGain | NoGain {
  const asSeen = withoutSplits(subject, data.heldOut);
  const pair = seedAndBestOf(asSeen);
  if ("reason" in pair) return pair;
  const { seed, best, named } = pair;
  const scoredRun = scoredRunOf(asSeen);
  const { grader, scorebook } = scoredRun;
  const { run, direction } = grader;
  if (!run.revisions.every((revision) => selects(run, revision))) return { reason: FILTERED };

  const tasks = scoredTasks(scorebook, seed);
  const logged = pairScores(scorebook.meritsOf(seed), scorebook.meritsOf(best), tasks, direction);
  if (!logged) {
    const lack =
      tasks.length === 0 ? "The seed has no scores" : "The best shares no task with the seed";
    return {
      seed,
      best,
      reason: `${lack}. Score the seed on the tasks that the best was scored on.`,
    };
  }
  const isSeed = best === seed;
  // Where the held-out splits are all that there is, the loop must have selected on them.
  const hasUnseenTasks = asSeen !== subject && !isSeed;
  const heldOut = hasUnseenTasks
    ? heldOutGainOf(scoredRunOf(subject), pair, data.heldOut)
    : undefined;
  const modelling = modelGain(scoredRun, pair, (name) => randomStream(data.options.seed, name));
  const gain: PendingGain["gain"] = {
    seed,
    best,
    bestNamed: named,
    scoring: run.labels[grader.scoringLabel] || undefined,
    passFail: isPassFail(scoredRunOf(subject), [seed, best]),
    tasks: logged.tasks,
    seedScore: logged.before,
    bestScore: logged.after,
    observed: logged.difference,
    plainP: isSeed ? undefined : logged.p,
    ...modelling.gain,
    heldOut,
    basis: heldOut?.p === undefined ? "model" : "held-out",
    cost: costOf(run, best, modelling, data.options.alpha),
  };
  return { gain, obstacle: modelling.obstacle, pOnAllTasks: modelling.pOnAllTasks };
}

/** The subject must have outcomes. */
function scoredRunOf({ grader, scorebook }: Subject): ScoredRun {
  return { grader: grader!, scorebook: scorebook! };
}

/** Scores of 0 and 10 are passes and failures too, but their differences are not shares. */
function isPassFail({ scorebook }: ScoredRun, agents: readonly string[]): boolean {
  const isAboveOne = (merit: number): boolean => Math.abs(merit) > 1;
  return !scorebook.graded && !agents.some((agent) => scorebook.meritsOf(agent).some(isAboveOne));
}
