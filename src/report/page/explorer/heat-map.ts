// A run's tasks against its agents.
import { count } from "../../../model/text.js";
import { moveBetween } from "../../grid-reader.js";
import { printable } from "../../number-text.js";
import { element } from "../dom.js";
import {
  box,
  CHARACTER_WIDTH,
  ChartFrame,
  circle,
  label,
  legendKey,
  marks,
  type Point,
} from "./chart-frame.js";
import { nameOf, rolesOf } from "./entry-text.js";
import type { Entry, ExploredRun } from "./explored-run.js";
import { hasTasks, heatRowsOf, type HeatRows } from "./heat-rows.js";
import type { PickEntry, Scene } from "./scene.js";

const KEYS = "Keys: left and right for the next column, and up and down for the next task.";
const SHADES = 7;
const COLUMN_WIDTH = { least: 4, most: 48 };
const ROW_HEIGHT = { least: 0.5, most: 14, named: 11 };
const WANTED_HEIGHT = 300;
const TOP = 18;
const LONGEST_NAME = 14;
const KEY_BOX = box({ x: 1, y: 1 }, 12, 12);

interface Layout extends HeatRows {
  /** Those on view, of all that could be. */
  columns: Entry[];
  available: Entry[];
  left: number;
  columnWidth: number;
  rowHeight: number;
}

export class HeatMap {
  private readonly frame: ChartFrame;
  private scene!: Scene;
  private layout: Layout | undefined;

  constructor(private readonly pick: PickEntry) {
    this.frame = new ChartFrame("explorer-tasks", "Heat map of tasks", KEYS, {
      describeAt: (point) => {
        const cell = this.cellAt(point);
        return cell && describeCell(cell.entry, cell.task);
      },
      clickAt: (point) => {
        const cell = this.cellAt(point);
        if (cell) pick(cell.entry, { task: cell.entry.run.data.tasks[cell.task]!.id });
      },
      press: (key) => this.press(key),
    });
  }

  get element(): HTMLElement {
    return this.frame.element;
  }

  /** A run whose agents have no tasks has no heat map. */
  show(scene: Scene): void {
    const { chosen, task, visible } = scene;
    const { run } = chosen;
    const available = visible.filter(hasTasks);
    this.scene = scene;
    this.element.hidden = available.length === 0;
    if (available.length === 0) return;
    const layout = this.layOut(available);
    this.layout = layout;
    const height = TOP + layout.tasks.length * layout.rowHeight + 4;
    this.frame.draw(height, [
      ...cellsOf(layout),
      ...labelsOf(run, layout),
      ...this.outlines(layout),
    ]);
    const heading = `Tasks against ${run.words.agents}`;
    this.frame.explain(heading, legendOf(run, layout), noteOn(run, layout));
    this.frame.rest(task === undefined ? "No task is chosen." : describeCell(chosen, task));
  }

  private layOut(available: Entry[]): Layout {
    const { chosen } = this.scene;
    const { run } = chosen;
    const widestMargin = CHARACTER_WIDTH * LONGEST_NAME + 8;
    const room = Math.floor((this.frame.width - widestMargin) / COLUMN_WIDTH.least);
    // The view turns a page at a time, so that a column stays put when it is clicked.
    const place = available.findLastIndex(({ attempt }) => attempt <= chosen.attempt);
    const start = room * Math.floor(Math.max(0, place) / room);
    const columns = available.slice(start, start + room);
    const rows = heatRowsOf(run, columns);
    const fitted = WANTED_HEIGHT / rows.tasks.length;
    const rowHeight = Math.max(ROW_HEIGHT.least, Math.min(ROW_HEIGHT.most, fitted));
    const names = rows.tasks.map((task) => rowName(run, task, rowHeight).length);
    const left = CHARACTER_WIDTH * names.reduce((a, b) => Math.max(a, b), 0) + 8;
    const columnWidth = Math.min(COLUMN_WIDTH.most, (this.frame.width - left - 2) / columns.length);
    return { ...rows, columns, available, left, columnWidth, rowHeight };
  }

  private outlines({ columns, tasks, left, columnWidth, rowHeight }: Layout): SVGElement[] {
    const column = columns.indexOf(this.scene.chosen);
    const row = tasks.indexOf(this.scene.task ?? -1);
    const outlines: string[] = [];
    if (column >= 0) {
      const corner = { x: left + column * columnWidth, y: TOP };
      outlines.push(box(corner, columnWidth, tasks.length * rowHeight));
    }
    if (row >= 0) {
      const corner = { x: left, y: TOP + row * rowHeight };
      outlines.push(box(corner, columns.length * columnWidth, rowHeight));
    }
    return [marks("chosen", outlines)];
  }

  private cellAt({ x, y }: Point): { entry: Entry; task: number } | undefined {
    const { columns, tasks, left, columnWidth, rowHeight } = this.layout!;
    const entry = columns[Math.floor((x - left) / columnWidth)];
    const task = tasks[Math.floor((y - TOP) / rowHeight)];
    return entry && task !== undefined ? { entry, task } : undefined;
  }

  private press(key: string): boolean {
    const { available, tasks } = this.layout!;
    const { chosen, visible, task } = this.scene;
    const gesture = "stepping";
    if (key === "ArrowLeft" || key === "ArrowRight") {
      const place = visible.indexOf(chosen);
      const entry =
        key === "ArrowLeft"
          ? visible.slice(0, place).findLast(hasTasks)
          : visible.slice(place + 1).find(hasTasks);
      if (entry) this.pick(entry, { gesture });
      return true;
    }
    if (key !== "ArrowUp" && key !== "ArrowDown") return false;
    const next = tasks[tasks.indexOf(task ?? -1) + (key === "ArrowUp" ? -1 : 1)];
    const entry = hasTasks(chosen) ? chosen : available[0]!;
    if (next !== undefined) this.pick(entry, { task: chosen.run.data.tasks[next]!.id, gesture });
    return true;
  }
}

/** The class of a cell, which for passes and failures is also its name. */
function kindOf(entry: Entry, task: number, [low, high]: HeatRows["range"]): string | undefined {
  const { run, agent, revision } = entry;
  const { scale } = run.data;
  const value = run.valuesOf(agent)?.[task] ?? NaN;
  if (Number.isNaN(value)) return undefined;
  if (!scale.passFail) {
    const share = high > low ? (value - low) / (high - low) : 0.5;
    return `shade-${Math.round((SHADES - 1) * (scale.lowerIsBetter ? 1 - share : share))}`;
  }
  const move = moveBetween(run.valuesOf(revision?.parent)?.[task] ?? NaN, value, scale);
  if (move !== 0) return move > 0 ? "repaired" : "broken";
  return value === 1 ? "passed" : "failed";
}

function cellsOf({ columns, tasks, range, left, columnWidth, rowHeight }: Layout): SVGElement[] {
  const width = columnWidth - (columnWidth >= 8 ? 1 : 0);
  const height = rowHeight - (rowHeight >= 8 ? 1 : 0);
  const boxesByKind = new Map<string, string[]>();
  const targetDots: string[] = [];
  for (const [column, entry] of columns.entries()) {
    const targets = evaluatedTargetsOf(entry);
    for (const [row, task] of tasks.entries()) {
      const kind = kindOf(entry, task, range);
      if (kind === undefined) continue;
      const x = hundredths(left + column * columnWidth);
      const y = hundredths(TOP + row * rowHeight);
      if (!boxesByKind.has(kind)) boxesByKind.set(kind, []);
      boxesByKind.get(kind)!.push(box({ x, y }, hundredths(width), hundredths(height)));
      if (targets.has(entry.run.data.tasks[task]!.id)) {
        targetDots.push(circle({ x: x + width / 2, y: y + height / 2 }, 2));
      }
    }
  }
  const cells = [...boxesByKind].map(([kind, boxes]) => marks(`cell ${kind}`, boxes));
  return [...cells, marks("target", targetDots)];
}

const hundredths = (pixels: number): number => Math.round(100 * pixels) / 100;

/** The targets that are among the tasks of the full evaluation. */
function evaluatedTargetsOf({ revision, run }: Entry): Set<string> {
  const marked = run.data.separateTasks ? [] : (revision?.marks ?? []);
  return new Set(marked.filter(({ target }) => target).map(({ task }) => task));
}

/** A row too thin for its task's name gets that of its split. */
function rowName({ data }: ExploredRun, task: number, rowHeight: number): string {
  const { id, split = "" } = data.tasks[task]!;
  const name = [...printable(rowHeight >= ROW_HEIGHT.named ? id : split)];
  return name.length > LONGEST_NAME ? `…${name.slice(1 - LONGEST_NAME).join("")}` : name.join("");
}

function labelsOf(run: ExploredRun, layout: Layout): SVGElement[] {
  const { columns, tasks, left, columnWidth, rowHeight } = layout;
  const splitOf = (row: number): string | undefined => run.data.tasks[tasks[row]!]?.split;
  const right = left + columns.length * columnWidth;
  const parts: SVGElement[] = [];
  let labelledTo = -Infinity;
  for (const [row, task] of tasks.entries()) {
    const y = TOP + row * rowHeight;
    const startsSplit = row === 0 || splitOf(row) !== splitOf(row - 1);
    if (startsSplit && row > 0) parts.push(marks("divider", [`M0,${y}H${right}`]));
    if (rowHeight >= ROW_HEIGHT.named || (startsSplit && y >= labelledTo)) {
      parts.push(label(rowName(run, task, rowHeight), { x: left - 6, y: y + 10 }, "end"));
      labelledTo = y + ROW_HEIGHT.named;
    }
  }
  labelledTo = -Infinity;
  for (const [column, entry] of columns.entries()) {
    const text = String(entry.attempt);
    const x =
      left + column * columnWidth + Math.max(0, (columnWidth - CHARACTER_WIDTH * text.length) / 2);
    const end = x + CHARACTER_WIDTH * text.length;
    if (x < labelledTo + 10 || end > right + 2) continue;
    parts.push(label(text, { x, y: TOP - 5 }));
    labelledTo = end;
  }
  return parts;
}

function legendOf(run: ExploredRun, { range, columns }: Layout): HTMLElement[] {
  const { passFail, lowerIsBetter } = run.data.scale;
  const hasTargets = columns.some((entry) => evaluatedTargetsOf(entry).size > 0);
  const target = hasTargets ? [legendKey("Target", "target", circle({ x: 7, y: 7 }, 2))] : [];
  if (passFail) {
    const names = ["Passed", "Failed", "Repaired", "Broken"];
    return [
      ...names.map((name) => legendKey(name, `cell ${name.toLowerCase()}`, KEY_BOX)),
      ...target,
    ];
  }
  const [worst, best] = lowerIsBetter ? range.toReversed() : range;
  const shades = Array.from({ length: SHADES }, (_, shade) =>
    legendKey("", `cell shade-${shade}`, KEY_BOX),
  );
  const worstText = `Worst, ${run.scoreText(worst!)}`;
  const bestText = `Best, ${run.scoreText(best!)}`;
  return [element("span", { class: "ramp" }, worstText, ...shades, bestText), ...target];
}

function noteOn(run: ExploredRun, { columns, available, tasks }: Layout): string {
  const { agent, agents, attempt } = run.words;
  const which =
    columns.length < available.length
      ? `the ${columns.length} of ${count(available.length, agent, agents)} around the chosen one`
      : count(columns.length, agent, agents);
  const holdsAll = run.data.scores.every(({ id }) => run.reader.hasValues(id));
  return (
    `The columns are ${which}, numbered by ${attempt}. The rows are ${count(tasks.length, "task")}, the ` +
    `easier ones first. A blank was not evaluated.` +
    (holdsAll ? "" : ` The results don't hold every ${agent}'s tasks.`)
  );
}

function describeCell(entry: Entry, task: number): string {
  const { run, agent, revision } = entry;
  const { id, split } = run.data.tasks[task]!;
  const value = run.valuesOf(agent)?.[task] ?? NaN;
  const before = run.valuesOf(revision?.parent)?.[task] ?? NaN;
  let result = kindOf(entry, task, [0, 1]) ?? "not evaluated";
  if (!run.data.scale.passFail && !Number.isNaN(value)) {
    result = run.scoreText(value);
    if (!Number.isNaN(before)) result += `, from ${run.scoreText(before)}`;
  }
  if (!hasTasks(entry) && entry.score) result = "not held in the results";
  const taskName = printable(split === undefined ? id : `${id} (${split})`);
  return `${[nameOf(entry), ...rolesOf(entry)].join(", ")}, on ${taskName}: ${result}`;
}
