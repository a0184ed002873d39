// A run's gain in words, with what to do next.
import { sameScore } from "../../model/scores.js";
import { count, listOf } from "../../model/text.js";
import { fixed, pStatement } from "../../report/number-text.js";
import type { Labelled } from "../../report/row-labels.js";
import { unanswered } from "../../report/view.js";
import { cantTellText, verdictWords } from "../shared/verdict.view.js";
import type { Contender, Gain, GainCost, GainEstimate } from "./gain-result.js";
import { agentText, chanceText, costText, gainText, unitOf } from "./gain-text.view.js";
import { oneScoreFindings } from "./one-score-gain.view.js";

export function gainAnswer(gain: Gain): string {
  if (gain.reason !== undefined) return unanswered(gain.reason);
  const findings = [...findingsOf(gain), rivalText(gain)];
  const spending = gain.cost && spendingText(gain.cost, gain.best === gain.seed);
  return [briefFinding(gain), ...findings, spending].filter(Boolean).join(" ");
}

function findingsOf(gain: GainEstimate): (string | undefined)[] {
  if (gain.oneScore) return oneScoreFindings(gain);
  if (gain.best === gain.seed) return [seedLeadsText(gain)];
  return [
    loggedText(gain),
    heldOutText(gain),
    modelText(gain),
    shownText(gain),
    nextStepText(gain),
  ];
}

/** Another agent that leads the seed by more than the run's best does, if there is one. */
export function rivalOf({
  agents,
  best,
}: GainEstimate): { agent: string; lead: number; hasHeldOut: boolean } | undefined {
  const hasHeldOut = agents.slice(1).some(({ heldOut }) => heldOut !== undefined);
  const leadOf = (agent?: Contender): number =>
    (hasHeldOut ? agent?.heldOut : agent?.observed) ?? -Infinity;
  const bestLead = leadOf(agents.find(({ agent }) => agent === best));
  const rival = agents.slice(1).reduce((a, b) => (leadOf(b) > leadOf(a) ? b : a), agents[0]!);
  const isAhead = leadOf(rival) > bestLead && !sameScore(leadOf(rival), bestLead);
  if (!isAhead || rival === agents[0] || bestLead === -Infinity) return undefined;
  return { agent: rival.agent, lead: leadOf(rival), hasHeldOut };
}

/** The verdict is about the run's best, so it says so if another agent did better. */
function rivalText(gain: GainEstimate): string | undefined {
  const rival = rivalOf(gain);
  if (!rival) return undefined;
  const place = gain.oneScore
    ? `In the ${rival.hasHeldOut ? "held-out" : "logged"} score`
    : `On ${rival.hasHeldOut ? "the held-out" : "the seed's"} tasks`;
  return (
    `${place}, ${rival.agent} leads the seed by more ` +
    `than the run's best does: ${gainText(rival.lead, undefined, unitOf(gain))}. ` +
    `The verdict is not about it${gain.oneScore ? "" : "; compare can test it"}.`
  );
}

function tasksText({ tasks, scoring }: GainEstimate): string {
  return scoring === undefined ? count(tasks, "task") : `${count(tasks, "task")}, by ${scoring}`;
}

function seedLeadsText(gain: GainEstimate): string {
  const score = unitOf(gain).score(gain.seedScore);
  return `The seed, ${gain.seed}, is the run's best, with ${score} on ${tasksText(gain)}.`;
}

function loggedText(gain: GainEstimate): string {
  const unit = unitOf(gain);
  return (
    `The best, ${gain.best}, scores ${unit.score(gain.bestScore)} against the seed's ` +
    `${unit.score(gain.seedScore)} on ${tasksText(gain)}: ` +
    `a gain of ${gainText(gain.observed, undefined, unit)} as logged.`
  );
}

function heldOutText(gain: GainEstimate): string | undefined {
  const { heldOut, verdict } = gain;
  if (!heldOut) return undefined;
  const unit = unitOf(gain);
  const figures =
    `On ${count(heldOut.tasks, "held-out task")} it scores ${unit.score(heldOut.after)} against ` +
    `${unit.score(heldOut.before)}: a gain of ${gainText(heldOut.difference, heldOut.interval, unit)}`;
  const gaps =
    heldOut.unpaired > 0
      ? ` It leaves out ${count(heldOut.unpaired, "task")} that one of them lacks.`
      : "";
  if (verdict.answer === "cant-tell") return `${figures}.${gaps}`;
  return `${figures}, ${pStatement(heldOut.p!)}. That is the answer.${gaps}`;
}

function modelText(gain: GainEstimate): string | undefined {
  const { estimate, interval, interpretation, basis } = gain;
  if (estimate === undefined || interpretation === "descriptive") return undefined;
  const figures = gainText(estimate, interval, unitOf(gain));
  return basis === "held-out"
    ? `From the logged scores alone, a model of luck and edits expects ${figures}.`
    : `On fresh tasks, expect ${figures}, by a model that allows for having chosen the best.`;
}

function shownText(gain: GainEstimate): string | undefined {
  const { shown, interpretation } = gain;
  if (!shown) return undefined;
  const seen = `The editor saw ${shown.tasks} of the tasks on the way to the best`;
  if (interpretation === "descriptive") return `${seen}.`;
  const caution = `${seen}, and the model can't see memorising, so its estimate is an upper one.`;
  if (shown.estimate! >= gain.estimate!) return caution;
  const onOthers = gainText(shown.estimate!, undefined, unitOf(gain));
  return `${caution} On the other tasks it expects ${onOthers}, and the interval allows for that.`;
}

function nextStepText({
  rescore,
  agents,
  seed,
  best,
  basis,
  interpretation,
}: GainEstimate): string | undefined {
  if (!rescore || basis === "held-out" || interpretation === "descriptive") return undefined;
  const { chance } = agents.find(({ agent }) => agent === best)!;
  const names = rescore.map((agent) => agentText(agent, seed));
  return (
    `Its chance of truly being the best is ${chanceText(chance!)}. Next, score ` +
    `${listOf(names, Infinity)} on fresh tasks, and give those scores with --held-out.`
  );
}

function spendingText(
  { unit, total, atBest, lastGain, sinceLastGain }: GainCost,
  isSeedBest: boolean,
): string {
  const spent = `The run cost ${costText(total)} ${unit}`;
  if (isSeedBest) return `${spent}.`;
  if (sinceLastGain === undefined) {
    return atBest === undefined
      ? `${spent}.`
      : `${spent}, and found its best at ${costText(atBest)}.`;
  }
  const limit = "That doesn't show that going on would find nothing.";
  if (!lastGain) return `${spent}, and its best shows no credible gain for that. ${limit}`;
  const share = total > 0 ? ` (${fixed((100 * sinceLastGain) / total, 0)}%)` : "";
  return (
    `${spent}. Its last credible gain was ${lastGain.agent}, at ${costText(lastGain.spent)}, and ` +
    `${costText(sinceLastGain)}${share} came after it. ${limit}`
  );
}

/** The table has each run's numbers, so this gives only the verdicts and what qualifies them. */
export function answerForRuns(runs: readonly Labelled<Gain>[]): string {
  const findings = new Map<string, string[]>();
  for (const { label, result } of runs) {
    const finding = briefFinding(result);
    findings.set(finding, [...(findings.get(finding) ?? []), label]);
  }
  const sentences = [...findings].map(([finding, labels]) => {
    const subject = labels.length === runs.length ? "Every run" : listOf(labels);
    return `${subject}: ${finding}`;
  });
  const upperRuns = runs.filter(({ result }) => result.shown && result.basis === "model");
  if (upperRuns.length > 0) {
    sentences.push(
      `In ${listOf(upperRuns.map(({ label }) => label))} the editor saw some of the tasks, so the ` +
        "expected gain is an upper one. Its interval allows for that.",
    );
  }
  return sentences.join(" ");
}

function briefFinding(gain: Gain): string {
  if (gain.reason !== undefined) return unanswered(gain.reason);
  const { verdict } = gain;
  return verdict.answer === "cant-tell" ? cantTellText(verdict) : `${verdictWords(verdict)}.`;
}
