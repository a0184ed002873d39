// One agent: where it came from, its change in each split, and its tasks by name.
import { NO_SPLIT } from "../../../model/task-grid.js";
import { count } from "../../../model/text.js";
import { scoreNameOf, sizeText } from "../../change-text.js";
import { amountText, capital, printable } from "../../number-text.js";
import { element, hint, linkButton } from "../dom.js";
import { conditionOf, nameOf, outcomeOf, rolesOf, runLabel } from "./entry-text.js";
import { changeOn, type Entry } from "./explored-run.js";
import { namedList } from "./named-list.js";
import type { PickEntry } from "./scene.js";
import { taskListsOf } from "./task-lists.js";

export class AgentPanel {
  readonly element = element("div", {
    id: "explorer-agent",
    role: "region",
    "aria-labelledby": "explorer-agent-name",
    tabindex: "0",
  });
  private shown: Entry | undefined;

  /** `follow` picks another agent, and `pick` a task of this one. */
  constructor(
    private readonly follow: (entry: Entry) => void,
    private readonly pick: PickEntry,
  ) {}

  /** The same agent is left as it is, so that its buttons keep the focus. */
  show(entry: Entry): void {
    if (entry === this.shown) return;
    this.shown = entry;
    const roles = rolesOf(entry).map((role) => element("span", { class: "badge" }, role));
    const name = element("span", { id: "explorer-agent-name" }, nameOf(entry));
    const notes = entry.revision?.notes ?? [];
    this.element.replaceChildren(
      element("h3", {}, name, ...roles),
      this.originOf(entry),
      ...factsOf(entry).map((fact) => element("p", {}, printable(fact))),
      ...this.splitsOf(entry),
      ...notes.map(hint),
      ...this.attemptsFrom(entry),
    );
    this.element.scrollTop = 0;
  }

  private linkTo(entry: Entry): HTMLElement {
    return linkButton(nameOf(entry), () => this.follow(entry));
  }

  private originOf(entry: Entry): HTMLElement {
    const { run, revision, attempt } = entry;
    if (!revision) return element("p", {}, `A starting point of ${runLabel(run)}.`);
    const other = run.entryOf(revision.otherParent);
    return element(
      "p",
      {},
      `${capital(run.words.attempt)} ${attempt} of ${runLabel(run)}, from `,
      this.linkTo(run.parentOf(entry)!),
      ...(other ? [" merged with ", this.linkTo(other)] : []),
      `. ${capital(outcomeOf(entry))}.`,
    );
  }

  /** A block for each split in which there is something to say. */
  private splitsOf(entry: Entry): HTMLElement[] {
    const { scale, splits = [{ split: undefined, heldOut: false }] } = entry.run.data;
    return splits.flatMap(({ split, heldOut }) => {
      const lists = scale.oneScore
        ? []
        : taskListsOf(entry, split, (task) => this.pick(entry, { task }));
      const parts = [...changeIn(entry, split), ...lists];
      if (parts.length === 0) return [];
      if (scale.oneScore && (split ?? NO_SPLIT) === NO_SPLIT) return parts;
      const name = printable(split ?? "Tasks") + (heldOut ? " (held out)" : "");
      return element("div", { class: "split" }, element("h4", {}, name), ...parts);
    });
  }

  private attemptsFrom(entry: Entry): HTMLElement[] {
    const links = entry.run.attemptsFrom(entry).map((attempt) => () => this.linkTo(attempt));
    return links.length > 0
      ? [namedList(`${capital(entry.run.words.attempts)} from it`, links)]
      : [];
  }
}

function factsOf(entry: Entry): string[] {
  const { run, revision, score, agent } = entry;
  const facts: string[] = [];
  if (score?.score !== undefined) {
    const tasks = score.tasks ? ` on ${count(score.tasks, "task")}` : "";
    const caution = score.partial ? ", far fewer than the run began with" : "";
    facts.push(`${scoreNameOf(run.data.scale)}: ${run.scoreText(score.score)}${tasks}${caution}.`);
  } else if (agent !== undefined && !score) {
    facts.push(
      run.data.scale.oneScore ? "It has no score." : "The results hold no full evaluation of it.",
    );
  }
  if (score?.spent !== undefined) {
    facts.push(`Spent by then: ${amountText(score.spent, run.data.costUnit)}.`);
  }
  if (revision?.goal !== undefined) facts.push(`Goal: ${revision.goal}.`);
  const condition = conditionOf(entry);
  if (condition.length > 0) facts.push(`Condition: ${condition.join(", ")}.`);
  if (revision && !revision.marks && revision.targets.length > 0) {
    facts.push(`Targets: ${revision.targets.join(", ")}. The results don't hold their scores.`);
  }
  return facts;
}

function changeIn(entry: Entry, split: string | undefined): HTMLElement[] {
  const { run, score } = entry;
  const change = changeOn(entry, split);
  if (!change) {
    const alone = score?.splits?.find((each) => each.split === split);
    if (!alone) return [];
    if (run.data.scale.oneScore) {
      // The score that the loop went by already stands above.
      return split === NO_SPLIT ? [] : [element("p", {}, `${run.scoreText(alone.score)}.`)];
    }
    return [element("p", {}, `${run.scoreText(alone.score)} on ${count(alone.tasks, "task")}.`)];
  }
  const { before, after, tasks } = change;
  const fromTo =
    before === undefined ? "" : `, from ${run.scoreText(before)} to ${run.scoreText(after!)},`;
  const size = element("strong", {}, sizeText(change, run.data.scale));
  const rest = run.data.scale.oneScore
    ? `, from its parent's ${run.scoreText(before!)} to ${run.scoreText(after!)}.`
    : `${fromTo} on ${count(tasks, "task")} shared with its parent.`;
  return [element("p", { class: "change" }, size, rest)];
}
