import { InputError, type Warn } from "../model/problems.js";
import type { FullRun } from "../model/run.js";
import { count, listOf, quote, suggest } from "../model/text.js";
import type { Grader } from "./grader.js";

export function scoringsOf(run: FullRun): { names: string[]; hasUnnamed: boolean } {
  const present = new Set<number>();
  for (const { outcomes } of run.agents.values()) {
    if (outcomes.scoring) for (const label of outcomes.scoring) present.add(label);
    else if (outcomes.task.length > 0) present.add(0);
  }
  const names = [...present].flatMap((label) => run.labels[label] || []).sort();
  return { names, hasUnnamed: present.has(0) };
}

/** The label of the scoring asked for, or else of the unnamed or only one. */
export function chooseScoring(run: FullRun, wanted: string | undefined): number {
  const { names, hasUnnamed } = scoringsOf(run);
  if (wanted !== undefined) {
    if (names.includes(wanted)) return run.labels.indexOf(wanted);
    throw new InputError(run.name, `it has no scoring ${quote(wanted)}.`, suggest(wanted, names));
  }
  if (names.length === 0 || hasUnnamed) return 0;
  if (names.length === 1) return run.labels.indexOf(names[0]!);
  throw new InputError(
    run.name,
    `its outcomes come in several scorings (${listOf(names, 12)}).`,
    "Choose one with --scoring, or list them under scorings in a plan.",
  );
}

/** Warns where the chosen scoring lacks outcomes that another has. */
export function warnOfOtherScorings(grader: Grader, warn: Warn): void {
  let lacking = 0;
  for (const { outcomes } of grader.run.agents.values()) {
    const chosen = new Set<number>();
    const all = new Set<number>();
    if (!outcomes.scoring && grader.counts(outcomes, 0)) continue;
    for (const [i, task] of outcomes.task.entries()) {
      if (!outcomes.screening?.[i]) (grader.counts(outcomes, i) ? chosen : all).add(task);
    }
    for (const task of all) if (!chosen.has(task)) lacking++;
  }
  if (lacking === 0) return;
  const { scoring } = grader.rules;
  warn(
    "other-scorings",
    `${count(lacking, "outcome")} exist only under other scorings than ` +
      `${scoring ? quote(scoring) : "the unnamed one"}, and count as not evaluated. ` +
      "Give every row its scoring, and choose one that covers all tasks.",
  );
}
