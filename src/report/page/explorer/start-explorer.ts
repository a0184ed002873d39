// The explorer holds one choice, and tells each of its views what to show of it.
import { count } from "../../../model/text.js";
import type { ListedRun } from "../../listed-run.js";
import { printable } from "../../number-text.js";
import { element } from "../dom.js";
import { AgentPanel } from "./agent-panel.js";
import { columnsFor } from "./attempt-columns.js";
import { attemptsMatching, filtersFor, type Filter } from "./attempt-filters.js";
import { AttemptList } from "./attempt-list.js";
import { choiceInAddress, recordInAddress, type Choose, type Gesture } from "./choice.js";
import { editOf } from "./edit-text.js";
import { ExploredRun, type Attempt, type Entry } from "./explored-run.js";
import { FilterBar } from "./filter-bar.js";
import { HeatMap } from "./heat-map.js";
import { LineageChart } from "./lineage-chart.js";
import type { PickEntry } from "./scene.js";
import { vocabularyOf, type Vocabulary } from "./vocabulary.js";

export function startExplorer(section: HTMLElement): void {
  const json = section.querySelector('script[type="application/json"]')!.textContent;
  const runs = (JSON.parse(json) as ListedRun[]).map((run) => new ExploredRun(run));
  const explorer = new Explorer(runs, section);
  linkFigureMarks(runs, explorer.follow);
}

/** An agent's mark in a figure is known by its label, which reads "AGENT of RUN: …". */
function linkFigureMarks(runs: readonly ExploredRun[], follow: (entry: Entry) => void): void {
  const entries = runs.flatMap((run) => run.entries).filter(({ agent }) => agent !== undefined);
  const byName = new Map(
    entries.map((each) => [printable(`${each.agent} of ${each.run.name}`), each]),
  );
  for (const mark of document.querySelectorAll(".figure path[aria-label]")) {
    const entry = byName.get(mark.getAttribute("aria-label")!.replace(/: [^:]*$/, ""));
    if (!entry) continue;
    mark.classList.add("choosable");
    mark.addEventListener("click", () => follow(entry));
  }
}

class Explorer {
  private choice = choiceInAddress();
  private lastGesture: Gesture | undefined;
  private readonly attempts: Attempt[];
  private readonly words: Vocabulary;
  private readonly filters: Filter[];
  private matching: Attempt[] = [];
  /** What the list was last given. It is sorted again, and turns back, only when these change. */
  private listed: { run?: string | null; rows?: string; chosen?: Entry } = { run: null };

  private readonly choose: Choose = (change, gesture) => {
    this.choice = { ...this.choice, ...change };
    recordInAddress(this.choice, gesture !== undefined && gesture === this.lastGesture);
    this.lastGesture = gesture;
    this.show();
  };

  private readonly pick: PickEntry = ({ run, agent, attempt }, { task, gesture } = {}) => {
    this.choose(
      {
        of: this.runs.length > 1 ? run.name : undefined,
        agent,
        attempt: agent === undefined ? String(attempt) : undefined,
        task: task ?? (run === this.listed.chosen?.run ? this.choice.task : undefined),
      },
      gesture,
    );
  };

  /** Picks an agent from elsewhere, and takes the reader to its panel. */
  readonly follow = (entry: Entry): void => {
    this.pick(entry);
    this.panel.element.focus();
  };

  private readonly filterBar: FilterBar;
  private readonly status = element("p", { class: "hint", role: "status" });
  private readonly lineage = new LineageChart(this.pick, this.choose);
  private readonly heatMap = new HeatMap(this.pick);
  private readonly panel = new AgentPanel(this.follow, this.pick);
  private readonly edit = element("div", { id: "explorer-edit" });
  private readonly list: AttemptList;

  constructor(
    private readonly runs: readonly ExploredRun[],
    section: HTMLElement,
  ) {
    this.attempts = runs.flatMap((run) => run.attempts);
    this.words = vocabularyOf(runs.map(({ data }) => data));
    this.list = new AttemptList(this.follow, this.choose, this.words);
    this.filters = filtersFor(runs);
    this.filterBar = new FilterBar(this.filters, this.choose);
    const charts = element("div", { class: "charts" }, this.lineage.element, this.heatMap.element);
    const views = element("div", { class: "views" }, charts, this.panel.element);
    section.append(this.filterBar.element, this.status, views, this.edit, this.list.element);
    section.hidden = false;
    this.show();

    addEventListener("popstate", () => {
      this.choice = choiceInAddress();
      this.lastGesture = undefined;
      this.show();
    });
    let width = charts.clientWidth;
    addEventListener("resize", () => {
      if (charts.clientWidth !== width) this.show();
      width = charts.clientWidth;
    });
  }

  private show(): void {
    const { choice } = this;
    this.filterBar.show(choice);
    const hasNewRows = this.updateRows();
    const named = this.namedEntry();
    const chosen = named ?? this.defaultEntry();
    const { run } = chosen;
    const matching = new Set<Entry>(this.matching);
    const visible = run.entries.filter(
      (each) => !each.revision || each === chosen || matching.has(each),
    );
    const task = run.data.tasks.findIndex(({ id }) => id === choice.task);
    const scene = { chosen, visible, split: choice.split, task: task < 0 ? undefined : task };
    this.lineage.show(scene);
    this.heatMap.show(scene);
    this.panel.show(chosen);

    const previous = this.listed.chosen;
    if (chosen !== previous) this.edit.replaceChildren(...editOf(chosen));
    this.list.show(chosen, named !== undefined && (chosen !== previous || !hasNewRows));
    this.listed.chosen = chosen;
    this.status.textContent = this.statusText(named === undefined);
  }

  /** Returns whether the filters or the order have changed. */
  private updateRows(): boolean {
    const { choice, listed } = this;
    const rows = JSON.stringify([this.filterBar.describe(), choice.sort]);
    if (rows === listed.rows) return false;
    if (choice.run !== listed.run) {
      const only = this.runNamed(choice.run);
      this.list.setColumns(columnsFor(only ? [only] : this.runs));
    }
    this.matching = attemptsMatching(this.attempts, this.filters, choice);
    this.list.setRows(this.matching, choice.sort);
    this.listed = { ...listed, run: choice.run, rows };
    return true;
  }

  private runNamed(name: string | undefined): ExploredRun | undefined {
    return this.runs.find((run) => run.name === name);
  }

  private namedEntry(): Entry | undefined {
    const { of, run: filtered, agent, attempt } = this.choice;
    const run = this.runNamed(of ?? filtered ?? this.runs[0]!.name);
    return run?.entryOf(agent) ?? run?.attempts[Number(attempt) - 1];
  }

  private defaultEntry(): Entry {
    const run = this.runNamed(this.choice.run) ?? this.matching[0]?.run ?? this.runs[0]!;
    return run.entryOf(run.data.best) ?? run.entries[0]!;
  }

  private statusText(namesNone: boolean): string {
    const filters = this.filterBar.describe();
    const all = count(this.attempts.length, this.words.attempt, this.words.attempts);
    const sentences = [
      filters.length > 0 ? `${this.matching.length} of ${all} (${filters.join("; ")}).` : `${all}.`,
    ];
    if (this.runs.length > 1 && this.choice.run === undefined) {
      sentences.push(`The charts show one of the ${this.runs.length} runs at a time.`);
    }
    const named = this.choice.agent ?? this.choice.attempt;
    if (namesNone && named !== undefined) {
      sentences.push(`The address names "${named}", which is not in this report.`);
    }
    return printable(sentences.join(" "));
  }
}
