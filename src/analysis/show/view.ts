// An agent's story, for the terminal.
import { count } from "../../model/text.js";
import { paragraph, type Block, type Table } from "../../report/document.js";
import type { AgentStory, TaskChanges } from "./agent-story.js";
import { taskTables } from "./by-task.view.js";
import { scorePathTable, scoreSinceSeed } from "./one-score-story.view.js";
import { pathTables, stepBlocks } from "./path.view.js";
import {
  changeText,
  isRate,
  meanText,
  moveCounts,
  moveWords,
  namedList,
  splitSuffix,
  type Extent,
} from "./story-words.view.js";

const NO_TEST =
  "These are logged scores of selected agents, and no test: directedness analyze gives the gain to expect.";
const TASKS_FLIP = "Where scores are noisy, a task can flip without the edit's doing.";
const SCORES_MOVE = "Where scores are noisy, one can move without the edit's doing.";

export function storyBlocks(story: AgentStory, extent: Extent): Block[] {
  const steps = extent.steps ? story.path : story.path.slice(-1);
  const marked = (table: Table): Block => {
    const title = story.simulated ? `${table.title} (simulated)` : table.title;
    return table.rows.length > 0 ? { ...table, title } : paragraph(table.notes.join(" "), title);
  };
  const { oneScore } = story.scale;
  const cautions = [NO_TEST, oneScore ? SCORES_MOVE : TASKS_FLIP];
  return [
    paragraph("", titleOf(story)),
    { type: "list", items: summaryItems(story, extent) },
    ...(oneScore ? [scorePathTable(story, extent)] : pathTables(story, extent)).map(marked),
    ...steps.flatMap((step) => stepBlocks(story, step, extent)),
    ...(oneScore ? [] : taskTables(story, extent)).map(marked),
    paragraph("", "Notes"),
    { type: "list", items: [...cautions, ...scaleNotes(story), ...flagNotes(story, extent)] },
  ];
}

function titleOf({ run, agent, seed, best, simulated }: AgentStory): string {
  const roles = [agent === seed ? "the seed" : [], agent === best ? "the best" : []].flat();
  const role = roles.length > 0 ? `, ${roles.join(" and ")}` : "";
  return `${run}${simulated ? " (simulated data)" : ""}: ${agent}${role}`;
}

function summaryItems(story: AgentStory, extent: Extent): string[] {
  const { agent, seed, best, reason, path, sinceSeed } = story;
  const items = [...sinceSeed.map((changes) => sinceSeedText(story, changes)), ...statusOf(story)];
  const root = path[0]!.agent;
  if (seed !== undefined && root !== seed) {
    items.push(`The log doesn't say where ${root} came from, so the path doesn't reach the seed.`);
  }
  if (root === seed && root !== agent && path[0]!.scores.length === 0) {
    items.push("The seed has no score to compare it with.");
  }
  if (reason !== undefined) items.push(reason);
  if (best !== undefined && best !== agent) items.push(`The best is ${best}.`);
  return [...items, ...attemptItems(story, extent)];
}

function sinceSeedText(story: AgentStory, changes: TaskChanges): string {
  const { scale } = story;
  if (scale.oneScore) return scoreSinceSeed(story, changes);
  const { split, tasks, unpaired, before, after, change } = changes;
  const [up, down] = moveCounts(changes);
  const [upWord, downWord] = moveWords(scale);
  return (
    `Against the seed${splitSuffix(story, split)}: ${meanText(before, scale)} to ` +
    `${meanText(after, scale)} as logged (${changeText(change, scale)}${isRate(scale) ? " points" : ""}), ` +
    `with ${up} ${upWord} and ${down} ${downWord} of ${count(tasks, "task")}` +
    (unpaired > 0 ? " that both were scored on." : ".")
  );
}

function statusOf({ path }: AgentStory): string[] {
  const { origin, scores } = path.at(-1)!;
  if (scores.length === 0) {
    const wasScreened = origin?.shown.some(
      ({ minibatch, after }) => minibatch && after !== undefined,
    );
    if (wasScreened) return ["It was scored only on its minibatch, and never evaluated in full."];
    return [origin?.viable === false ? "It didn't work, and has no scores." : "It has no scores."];
  }
  if (origin?.viable === false)
    return ["The log marks it as not viable, which means that it did not work."];
  return origin?.kept === false ? ["The loop didn't keep it."] : [];
}

function attemptItems({ attempts, scale }: AgentStory, extent: Extent): string[] {
  const children = (evaluated: boolean): string[] =>
    attempts.flatMap((attempt) => (attempt.evaluated === evaluated ? (attempt.child ?? []) : []));
  const childless = attempts.filter(({ child }) => child === undefined).length;
  const items: string[] = [];
  if (children(true).length > 0) items.push(namedList("Children", children(true), extent));
  if (children(false).length > 0) {
    const title = `Children without a ${scale.oneScore ? "score" : "full evaluation"}`;
    items.push(namedList(title, children(false), extent));
  }
  if (childless > 0) items.push(`${count(childless, "attempt")} from it made no child.`);
  return items;
}

function scaleNotes({ scale }: AgentStory): string[] {
  const notes = scale.lowerIsBetter ? ["A lower score is better."] : [];
  if (scale.repeats === undefined || scale.repeats === "first") return notes;
  if (scale.oneScore) return [...notes, "A score is the mean of its repeats."];
  return [...notes, `A score is the mean of its repeats; a pass is by --repeats ${scale.repeats}.`];
}

function flagNotes({ path, scale }: AgentStory, { all, steps }: Extent): string[] {
  const hints: string[] = [];
  if (!all) hints.push("--all prints lists and diffs whole.");
  const printed = scale.oneScore ? "the edit" : "the tasks and the edit";
  if (!steps && path.length > 2) hints.push(`--steps prints ${printed} of every step.`);
  return hints.length > 0 ? [hints.join(" ")] : [];
}
