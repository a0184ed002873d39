// A run's agents as score against attempt, each joined to its parents.
import { groupBy } from "../../../model/collections.js";
import { scoreNameOf } from "../../change-text.js";
import { capital, printable } from "../../number-text.js";
import { box, ChartFrame, circle, label, legendKey, marks, type Point } from "./chart-frame.js";
import type { Choose } from "./choice.js";
import { isRejected, rolesOf, runLabel, summaryOf } from "./entry-text.js";
import { scoreOn, type Entry, type ExploredRun } from "./explored-run.js";
import { LineageLayout } from "./lineage-layout.js";
import type { PickEntry, Scene } from "./scene.js";
import { ScoreMenu } from "./score-menu.js";

const KEYS =
  "Keys: left and right for the next mark, up for the parent, down for a child, " +
  "Home for the seed and End for the best.";
/** How near the pointer must come to a mark, in pixels. */
const REACH = 24;
const KEY_CENTRE = { x: 7, y: 7 };

type Kind = "kept" | "partial" | "rejected";

export class LineageChart {
  private readonly frame: ChartFrame;
  private readonly menu: ScoreMenu;
  private scene!: Scene;
  private layout!: LineageLayout;

  constructor(
    private readonly pick: PickEntry,
    choose: Choose,
  ) {
    this.frame = new ChartFrame("explorer-lineage", "Lineage", KEYS, {
      describeAt: (point) => {
        const entry = this.nearest(point);
        return entry && summaryOf(entry, this.layout.split);
      },
      clickAt: (point) => {
        const entry = this.nearest(point);
        if (entry) pick(entry);
      },
      press: (key) => this.press(key),
    });
    this.menu = new ScoreMenu((split) => choose({ split }));
    this.frame.addBesideHeading(this.menu.element);
  }

  get element(): HTMLElement {
    return this.frame.element;
  }

  show(scene: Scene): void {
    const { run } = scene.chosen;
    this.scene = scene;
    const split = this.menu.show(run, scene.split);
    this.layout = new LineageLayout(run, split, this.frame.width);
    this.frame.draw(this.layout.height, [
      ...this.axes(run),
      ...this.agents(run),
      ...this.highlights(run),
    ]);
    this.frame.explain(`Lineage of ${runLabel(run)}`, legendOf(scene, split), noteOn(run, split));
    this.frame.rest(summaryOf(scene.chosen, split));
  }

  private axes({ data, words }: ExploredRun): SVGElement[] {
    const { layout } = this;
    const { left, right, bottom, strip, scoreTicks } = layout;
    const rule = (y: number): string => `M${left},${y}H${right}`;
    const beside = (text: string, y: number): SVGElement =>
      label(text, { x: left - 10, y: y + 4 }, "end");
    const scoreName = scoreNameOf(data.scale);
    const scoreTitle = data.scale.lowerIsBetter ? `${scoreName} (lower is better)` : scoreName;
    return [
      marks(
        "rule",
        scoreTicks.values.map((tick) => rule(layout.yOf(tick))),
      ),
      ...scoreTicks.values.map((tick) => beside(scoreTicks.print(tick), layout.yOf(tick))),
      ...(strip === undefined ? [] : [beside("none", strip)]),
      ...layout.attemptTicks.map((attempt) =>
        label(String(attempt), { x: layout.xOf(attempt), y: bottom + 16 }, "middle"),
      ),
      label(data.scale.passFail ? "Tasks passed (%)" : scoreTitle, { x: 0, y: 12 }),
      label(capital(words.attempt), { x: (left + right) / 2, y: bottom + 33 }, "middle"),
    ];
  }

  private isComparable(entry: Entry): boolean {
    const score = scoreOn(entry, this.layout.split);
    return score?.score !== undefined && !score.partial;
  }

  /** An attempt without a comparable score gets no line, which would look like a rise or a fall. */
  private line(from: Entry | undefined, to: Entry): string[] {
    if (!from || !this.isComparable(from) || !this.isComparable(to)) return [];
    const start = this.layout.pointOf(from);
    const end = this.layout.pointOf(to);
    return [`M${start.x},${start.y}L${end.x},${end.y}`];
  }

  /** The more agents a run has, the smaller their dots are. */
  private dots(entries: readonly Entry[], givenRadius?: number): string[] {
    const agents = this.scene.chosen.run.entries.length;
    const radius = givenRadius ?? Math.max(1.5, Math.min(4, 45 / Math.sqrt(agents)));
    return entries.map((entry) => circle(this.layout.pointOf(entry), radius));
  }

  private agents(run: ExploredRun): SVGElement[] {
    const { visible } = this.scene;
    const toParents = (entry: Entry): string[] => [
      ...this.line(run.parentOf(entry), entry),
      ...this.line(run.entryOf(entry.revision?.otherParent), entry),
    ];
    const isVisible = new Set(visible);
    const filteredOut = run.entries.filter((entry) => !isVisible.has(entry));
    const byKind = groupBy(visible, (entry) => kindOf(entry, this.layout.split));
    return [
      marks("filtered-out", this.dots(filteredOut, 1)),
      marks("edge rejected", byKind.get("rejected")?.flatMap(toParents) ?? []),
      marks("edge", byKind.get("kept")?.flatMap(toParents) ?? []),
      ...(["rejected", "partial", "kept"] as const).map((kind) =>
        marks(`dot ${kind}`, this.dots(byKind.get(kind) ?? [])),
      ),
    ];
  }

  /** These lie over the agents. A path passes over an ancestor that has no comparable score. */
  private highlights(run: ExploredRun): SVGElement[] {
    const { chosen, visible } = this.scene;
    const pathTo = (end: Entry | undefined): Entry[] =>
      run.pathTo(end).filter((entry) => this.isComparable(entry));
    const along = (path: Entry[]): string[] =>
      path.flatMap((entry, index) => this.line(path[index - 1], entry));
    const bestPath = pathTo(run.entryOf(run.data.best));
    const isVisible = new Set(visible);
    const onPath = bestPath.filter((entry) => isVisible.has(entry) && !isRejected(entry));
    const ends = run.entries.filter((entry) => rolesOf(entry).length > 0);
    return [
      marks("chosen-path", along(pathTo(chosen))),
      marks("best-path", along(bestPath)),
      marks("dot on-path", this.dots(onPath)),
      ...ends.flatMap((entry) => this.endMark(entry)),
      marks("chosen", this.dots([chosen], 9)),
    ];
  }

  private endMark(entry: Entry): SVGElement[] {
    const { x, y } = this.layout.pointOf(entry);
    const roles = rolesOf(entry);
    const outline = roles.includes("best")
      ? `M${x},${y - 7}l7,7l-7,7l-7,-7z`
      : box({ x: x - 5, y: y - 5 }, 10, 10);
    const at = { x: Math.max(x, this.layout.left - 6), y: y - 12 };
    const anchor = entry.attempt === 0 ? "start" : "middle";
    return [
      marks(`dot on-path ${roles.join(" ")}`, [outline]),
      label(capital(roles.join(" and ")), at, anchor, "role"),
    ];
  }

  private nearest({ x, y }: Point): Entry | undefined {
    const { chosen, visible } = this.scene;
    const { run } = chosen;
    const ends = [run.entryOf(run.data.seed), run.entryOf(run.data.best)];
    let nearest: Entry | undefined;
    let least = REACH;
    for (const entry of [...ends.filter((end) => end !== undefined), ...visible]) {
      const point = this.layout.pointOf(entry);
      const distance = Math.hypot(point.x - x, point.y - y);
      if (distance >= least) continue;
      nearest = entry;
      least = distance;
    }
    return nearest;
  }

  private press(key: string): boolean {
    const { chosen, visible } = this.scene;
    const { run } = chosen;
    const place = visible.indexOf(chosen);
    const attempts = run.attemptsFrom(chosen);
    const destinations = new Map([
      ["ArrowLeft", visible[place - 1]],
      ["ArrowRight", visible[place + 1]],
      ["ArrowUp", run.parentOf(chosen)],
      ["ArrowDown", attempts.find((attempt) => !isRejected(attempt)) ?? attempts[0]],
      ["Home", run.entryOf(run.data.seed) ?? visible[0]],
      ["End", run.entryOf(run.data.best) ?? visible.at(-1)],
    ]);
    const destination = destinations.get(key);
    if (destination) this.pick(destination, { gesture: "stepping" });
    return destinations.has(key);
  }
}

function kindOf(entry: Entry, split: string | undefined): Kind {
  if (isRejected(entry)) return "rejected";
  return scoreOn(entry, split)?.partial ? "partial" : "kept";
}

function legendOf({ chosen: { run }, visible }: Scene, split: string | undefined): HTMLElement[] {
  const { words } = run;
  const { best, revisions } = run.data;
  const dropsSome = revisions.some(({ viable, kept }) => viable && kept === false);
  const names: Record<Kind, string> = {
    kept: words.viable,
    partial: "scored on fewer tasks",
    rejected: dropsSome ? `${words.notViable} or not kept` : words.notViable,
  };
  const kinds = new Set(run.entries.map((entry) => kindOf(entry, split)));
  const keys = (["kept", "partial", "rejected"] as const)
    .filter((kind) => kinds.has(kind))
    .map((kind) => legendKey(capital(names[kind]), `dot ${kind}`, circle(KEY_CENTRE, 4)));
  if (visible.length < run.entries.length) {
    keys.push(legendKey("Filtered out", "filtered-out", circle(KEY_CENTRE, 1)));
  }
  if (best !== undefined) keys.push(legendKey("Path to the best", "best-path", "M0,7H14"));
  return [...keys, legendKey("Chosen", "chosen", circle(KEY_CENTRE, 6))];
}

function noteOn({ data }: ExploredRun, split: string | undefined): string {
  const { splits = [], best } = data;
  const seen = splits.filter(({ heldOut }) => !heldOut);
  const holdsOut = seen.length > 0 && seen.length < splits.length;
  let scores = holdsOut ? "Scores leave out the held-out splits." : "";
  if (split !== undefined) scores = `Scores are on ${printable(split)}.`;
  const ends =
    best === undefined
      ? "These results name no one seed for the run, and so no best."
      : "The score that the best was chosen for flatters it.";
  return `${scores} ${ends}`.trim();
}
