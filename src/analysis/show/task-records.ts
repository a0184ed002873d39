// How each task fared over the whole run.
import { PASSED } from "../../engine/grader.js";
import type { SeedAndBest } from "../../engine/seed-and-best.js";
import { groupBy } from "../../model/collections.js";
import type { FullRun } from "../../model/run.js";
import type { TaskRecord } from "./agent-story.js";
import type { ScoreSheet } from "./score-sheet.js";

/** An agent, with its first parent's position in the same list. */
interface Descendant {
  agent: string;
  parent?: number;
}

/** Where a line of descent stands on one task. */
interface Line {
  /** Its latest agent that was scored on the task. */
  latest?: string;
  /** The sign of its last change, or 0 before any. */
  heading: number;
  flips: number;
}

const NEW_LINE: Line = { heading: 0, flips: 0 };

export function taskRecords(sheet: ScoreSheet, ends?: SeedAndBest): TaskRecord[] {
  const family = parentsFirst(sheet.run);
  const everPassed = tasksEverPassed(sheet);
  return sheet.sets.flatMap(({ split, tasks }) =>
    tasks.map((task) => {
      const scored = family.filter(({ agent }) => sheet.has(agent, task));
      return {
        task: sheet.nameOf(task),
        split,
        agents: scored.length,
        solvedBy: scored.filter(({ agent }) => sheet.passes(agent, task)).length,
        neverSolved: !everPassed.has(task),
        flips: mostFlips(sheet, family, task),
        seed: ends && sheet.scoreOf(ends.seed, task),
        best: ends && sheet.scoreOf(ends.best, task),
        lostByBest: ends !== undefined && sheet.move(ends.seed, ends.best, task) < 0,
      };
    }),
  );
}

function parentsFirst({ agents, revisions }: FullRun): Descendant[] {
  const made = revisions.filter(({ child }) => child !== undefined);
  const byParent = groupBy(made, ({ parent }) => parent);
  const children = new Set(made.map(({ child }) => child));
  const family: Descendant[] = [...agents.keys()]
    .filter((agent) => !children.has(agent))
    .map((agent) => ({ agent }));
  // The loop reaches the children that it appends, too.
  for (const [parent, { agent }] of family.entries()) {
    for (const { child } of byParent.get(agent) ?? []) family.push({ agent: child!, parent });
  }
  return family;
}

function tasksEverPassed({ run, grader }: ScoreSheet): Set<number> {
  const passed = new Set<number>();
  for (const { outcomes } of run.agents.values()) {
    for (const [row, task] of outcomes.task.entries()) {
      if (!grader.isFullEvaluation(outcomes, row)) continue;
      if (grader.verdictAt(outcomes, row) === PASSED) passed.add(task);
    }
  }
  return passed;
}

/** An agent that was not scored on the task is passed over. */
function mostFlips(sheet: ScoreSheet, family: readonly Descendant[], task: number): number {
  const lines: Line[] = [];
  let most = 0;
  for (const { agent, parent } of family) {
    const inherited = parent === undefined ? NEW_LINE : lines[parent]!;
    const line = sheet.has(agent, task) ? extended(sheet, inherited, agent, task) : inherited;
    lines.push(line);
    most = Math.max(most, line.flips);
  }
  return most;
}

function extended(sheet: ScoreSheet, line: Line, agent: string, task: number): Line {
  const move = line.latest === undefined ? 0 : sheet.move(line.latest, agent, task);
  if (move === 0 || move === line.heading) return { ...line, latest: agent };
  return { latest: agent, heading: move, flips: line.flips + 1 };
}
