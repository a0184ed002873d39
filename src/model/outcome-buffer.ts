import { LABEL_COLUMNS, type LabelColumn, type Outcomes } from "./run.js";

/** One outcome, with its task and labels interned by a `RunBuilder`. */
export interface OutcomeRecord extends Partial<Record<LabelColumn, number>> {
  task: number;
  score: number;
  weight?: number;
  /** The row that it was read from, for messages. */
  row?: number;
}

/** Two records that speak of the same thing. No `column` means that they agree in everything. */
export interface Clash {
  task: number;
  rows: [number, number];
  column?: string;
}

type OptionalColumn = LabelColumn | "weight";

/** These describe the task, not one evaluation of it. */
const TASK_WIDE = ["weight", "cause"] as const;

/** Gathers an agent's outcomes in any order, and packs them in the canonical one. */
export class OutcomeBuffer {
  private readonly task: number[] = [];
  private readonly score: number[] = [];
  private readonly row: number[] = [];
  /** A column appears when a record first uses it, and has gaps where others don't. */
  private readonly extra: Partial<Record<OptionalColumn, (number | undefined)[]>> = {};

  get size(): number {
    return this.task.length;
  }

  push(record: OutcomeRecord): void {
    if (record.weight !== undefined) this.set("weight", record.weight);
    if (record.repeat) this.set("repeat", record.repeat);
    if (record.scoring) this.set("scoring", record.scoring);
    if (record.screening) this.set("screening", record.screening);
    if (record.mode) this.set("mode", record.mode);
    if (record.cause) this.set("cause", record.cause);
    this.task.push(record.task);
    this.score.push(record.score);
    this.row.push(record.row ?? 0);
  }

  /** `taskRank` and `labelRank` map the interned numbers to their final, sorted ones. */
  pack(taskRank: Uint32Array, labelRank: Uint32Array, onClash: (clash: Clash) => void): Outcomes {
    const order = this.simpleOrder(taskRank) ?? this.fullOrder(taskRank, labelRank, onClash);
    const { task, score, extra } = this;
    const outcomes: Outcomes = {
      task: new Uint32Array(order.length),
      score: new Float64Array(order.length),
    };
    for (let k = 0; k < order.length; k++) {
      outcomes.task[k] = taskRank[task[order[k]!]!]!;
      outcomes.score[k] = score[order[k]!]!;
    }
    const { weight } = extra;
    if (weight) outcomes.weight = new Float64Array(order.map((i) => weight[i] ?? NaN));
    for (const column of LABEL_COLUMNS) {
      const labels = extra[column];
      if (labels) outcomes[column] = new Uint32Array(order.map((i) => labelRank[labels[i] ?? 0]!));
    }
    return outcomes;
  }

  /** Orders the usual case, one outcome a task, by a native sort of numbers. Undefined for any other. */
  private simpleOrder(taskRank: Uint32Array): number[] | undefined {
    if (this.extra.scoring || this.extra.screening) return undefined;
    const tasks = this.task;
    const isSorted = tasks.every(
      (task, i) => i === 0 || taskRank[tasks[i - 1]!]! < taskRank[task]!,
    );
    if (isSorted) return tasks.map((_, i) => i);

    // A key sorts by the task's rank, and its remainder is the record's index.
    const size = tasks.length;
    const keys = new Float64Array(tasks.map((task, i) => taskRank[task]! * size + i)).sort();
    const order: number[] = [];
    for (let k = 0; k < size; k++) {
      order.push(keys[k]! % size);
      if (k > 0 && tasks[order[k]!] === tasks[order[k - 1]!]) return undefined;
    }
    return order;
  }

  /** Orders by cell (scoring, screening and task) and repeat, and drops duplicates of a repeat. */
  private fullOrder(
    taskRank: Uint32Array,
    labelRank: Uint32Array,
    onClash: (clash: Clash) => void,
  ): number[] {
    const label = (column: LabelColumn, i: number): number =>
      labelRank[this.extra[column]?.[i] ?? 0]!;
    const byTask = (i: number, j: number): number =>
      taskRank[this.task[i]!]! - taskRank[this.task[j]!]!;
    const { scoring, screening } = this.extra;
    const byCell =
      scoring || screening
        ? (i: number, j: number): number =>
            label("scoring", i) - label("scoring", j) ||
            label("screening", i) - label("screening", j) ||
            byTask(i, j)
        : byTask;
    const byRepeat = (i: number, j: number): number => label("repeat", i) - label("repeat", j);

    const sorted = this.task.map((_, i) => i).sort((i, j) => byCell(i, j) || byRepeat(i, j));
    const order: number[] = [];
    let cellStart = 0;
    for (const i of sorted) {
      if (order.length > 0 && byCell(order[cellStart]!, i) !== 0) cellStart = order.length;
      let duplicate = false;
      for (let k = cellStart; k < order.length; k++) {
        const j = order[k]!;
        duplicate = byRepeat(i, j) === 0;
        const column = this.disagreement(i, j, duplicate);
        if (!column && !duplicate) continue;
        onClash({ task: taskRank[this.task[i]!]!, rows: [this.row[j]!, this.row[i]!], column });
      }
      if (!duplicate) order.push(i);
    }
    return order;
  }

  /** Sets a column of the record that is about to be added. */
  private set(column: OptionalColumn, value: number): void {
    this.extra[column] ??= [];
    this.extra[column][this.task.length] = value;
  }

  /** The first column in which two records of one cell contradict each other. */
  private disagreement(i: number, j: number, sameRepeat: boolean): string | undefined {
    const differs = (column: OptionalColumn): boolean =>
      this.extra[column]?.[i] !== this.extra[column]?.[j];
    if (sameRepeat) {
      if (!Object.is(this.score[i], this.score[j])) return "score";
      return (["mode", ...TASK_WIDE] as const).find(differs);
    }
    // A weight or a cause belongs to the task, so one repeat may state it for all.
    return TASK_WIDE.find(
      (column) => differs(column) && [i, j].every((k) => this.extra[column]?.[k] !== undefined),
    );
  }
}
