// Which of a run's scores the lineage draws. Agents that were scored on different splits share no axis.
import { NO_SPLIT } from "../../../model/task-grid.js";
import { printable } from "../../number-text.js";
import { element } from "../dom.js";
import { scoreOn, type ExploredRun } from "./explored-run.js";

/** The first is the default: the score that chose the best or, without one, the split with most agents. */
function splitsOffered({ data, entries }: ExploredRun): (string | undefined)[] {
  const agentsOn = (split: string): number =>
    entries.filter((entry) => {
      const score = scoreOn(entry, split);
      return score && !score.partial;
    }).length;
  const splits = (data.splits ?? []).map(({ split }) => split).filter(agentsOn);
  if (splits.length < 2) return [undefined];
  if (data.scale.oneScore) return [undefined, ...splits.filter((split) => split !== NO_SPLIT)];
  if (data.best !== undefined) return [undefined, ...splits];
  return splits.sort((a, b) => agentsOn(b) - agentsOn(a));
}

export class ScoreMenu {
  private readonly menu = element("select", { id: "explorer-split" });
  readonly element = element(
    "div",
    { class: "score-menu" },
    element("label", { for: this.menu.id }, "Score on"),
    this.menu,
  );
  private run: ExploredRun | undefined;
  private offered: (string | undefined)[] = [];

  constructor(onChange: (split: string | undefined) => void) {
    this.menu.addEventListener("change", () => onChange(this.menu.value || undefined));
  }

  /** Returns the split to draw, which is the wanted one if the run offers it. */
  show(run: ExploredRun, wanted: string | undefined): string | undefined {
    if (run !== this.run) {
      this.run = run;
      this.offered = splitsOffered(run);
      const options = this.offered.map(
        (split) => new Option(printable(split ?? "what the loop saw"), split ?? ""),
      );
      this.menu.replaceChildren(...options);
      this.element.hidden = options.length < 2;
    }
    const split = wanted !== undefined && this.offered.includes(wanted) ? wanted : this.offered[0];
    this.menu.value = split ?? "";
    return split;
  }
}
