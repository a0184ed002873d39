// What became of the tasks that an editor was shown.
import { NOT_EVALUATED, PASSED } from "../../engine/grader.js";
import { groupBy, sumBy } from "../../model/collections.js";
import type { Revision } from "../../model/run.js";
import { compareNaturally } from "../../model/text.js";
import type { ShownTask, StepOrigin } from "./agent-story.js";
import type { ScoreSheet } from "./score-sheet.js";

/** One agent's result on one task. */
interface Mark {
  score: number;
  /** Absent where a minibatch held the task twice, and it passed just once. */
  passed?: boolean;
}

/** In each list the targets come first. */
export function shownTasks(
  sheet: ScoreSheet,
  { parent, targets, shown = targets }: Revision,
  child: string,
): Pick<StepOrigin, "shown" | "targetsNotShown"> {
  const parentMarks = minibatchMarks(sheet, parent, child);
  const childMarks = minibatchMarks(sheet, child, child);
  const describe = (task: number): ShownTask => {
    // Where the two sets differ, a task of the same id in the full evaluation is another task.
    const minibatch =
      parentMarks.has(task) || childMarks.has(task) || sheet.run.sameTasks === false;
    const before = minibatch ? parentMarks.get(task) : fullMark(sheet, parent, task);
    const after = minibatch ? childMarks.get(task) : fullMark(sheet, child, task);
    return {
      task: sheet.nameOf(task),
      target: targets.includes(task),
      minibatch,
      before: before?.score,
      after: after?.score,
      result: resultOf(sheet, before, after),
    };
  };
  const hidden = targets.filter((task) => !shown.includes(task));
  return {
    shown: shown.map(describe).sort(targetsFirst),
    targetsNotShown: hidden.map(describe).sort(targetsFirst),
  };
}

function targetsFirst(a: ShownTask, b: ShownTask): number {
  return Number(b.target) - Number(a.target) || compareNaturally(a.task, b.task);
}

function fullMark(sheet: ScoreSheet, agent: string, task: number): Mark | undefined {
  const score = sheet.scoreOf(agent, task);
  return score === undefined ? undefined : { score, passed: sheet.passes(agent, task) };
}

/** An agent's marks on the minibatch that screened `child`, by task. */
function minibatchMarks(sheet: ScoreSheet, agent: string, child: string): Map<number, Mark> {
  const { run, grader, scorebook } = sheet;
  const { outcomes } = run.agents.get(agent)!;
  const screened = [...outcomes.task.keys()].filter(
    (row) =>
      run.labels[outcomes.screening?.[row] ?? 0] === child &&
      grader.verdictAt(outcomes, row) !== NOT_EVALUATED,
  );
  const marks = new Map<number, Mark>();
  for (const [task, repeats] of groupBy(screened, (row) => outcomes.task[row]!)) {
    const rows = grader.rules.repeats === "first" ? repeats.slice(0, 1) : repeats;
    const merit = sumBy(rows, (row) => scorebook.meritAt(outcomes, row)) / rows.length;
    const verdicts = new Set(rows.map((row) => grader.verdictAt(outcomes, row)));
    marks.set(task, {
      score: grader.direction * merit,
      passed: verdicts.size === 1 ? verdicts.has(PASSED) : undefined,
    });
  }
  return marks;
}

function resultOf(sheet: ScoreSheet, before?: Mark, after?: Mark): ShownTask["result"] {
  if (!before || !after) return "not compared";
  if (sheet.passFail && before.passed !== undefined && after.passed !== undefined) {
    if (before.passed) return after.passed ? "still passed" : "broken";
    return after.passed ? "repaired" : "still failed";
  }
  const sign = sheet.signOfGain(before.score, after.score);
  if (sign === 0) return "same";
  return sign > 0 ? "better" : "worse";
}
