// Where each agent lies in the lineage: score against attempt, with a strip for those that have no score.
import { extentOf } from "../../../model/collections.js";
import { ticksAround, type Ticks } from "./axis-ticks.js";
import { CHARACTER_WIDTH, type Point } from "./chart-frame.js";
import { scoreOn, type Entry, type ExploredRun } from "./explored-run.js";

const TOP = 36;
const PLOT_HEIGHT = 200;
const STRIP_HEIGHT = 24;
const AXIS_HEIGHT = 38;
const RIGHT_MARGIN = 18;

export class LineageLayout {
  readonly scoreTicks: Ticks;
  readonly attemptTicks: number[];
  readonly left: number;
  readonly right: number;
  /** The middle of the strip, where the run needs one. */
  readonly strip: number | undefined;
  readonly bottom: number;
  readonly height: number;
  /** A share is drawn as a percentage. */
  private readonly factor: number;

  constructor(
    private readonly run: ExploredRun,
    readonly split: string | undefined,
    width: number,
  ) {
    this.factor = run.data.scale.passFail ? 100 : 1;
    const scores = run.entries.flatMap((entry) => scoreOn(entry, split)?.score ?? []);
    const [low, high] = scores.length > 0 ? extentOf(scores) : [0, 1];
    this.scoreTicks = ticksAround(this.factor * low, this.factor * high, 6);
    const { values, print } = this.scoreTicks;
    const needsStrip = scores.length < run.entries.length;
    const longest = Math.max(needsStrip ? 4 : 0, ...values.map((value) => print(value).length));
    this.left = CHARACTER_WIDTH * longest + 16;
    this.right = width - RIGHT_MARGIN;
    this.strip = needsStrip ? TOP + PLOT_HEIGHT + STRIP_HEIGHT - 4 : undefined;
    this.bottom = TOP + PLOT_HEIGHT + (needsStrip ? STRIP_HEIGHT : 0) + 6;
    this.height = this.bottom + AXIS_HEIGHT;
    const attempts = run.attempts.length;
    const { values: ticks } = ticksAround(0, attempts, width / 70, 1);
    this.attemptTicks = ticks.filter((attempt) => attempt <= attempts);
  }

  xOf(attempt: number): number {
    return tenths(this.left + ((this.right - this.left) * attempt) / this.run.attempts.length);
  }

  yOf(tick: number): number {
    const { values } = this.scoreTicks;
    const share = (tick - values[0]!) / (values.at(-1)! - values[0]!);
    return tenths(TOP + PLOT_HEIGHT * (1 - share));
  }

  pointOf(entry: Entry): Point {
    const score = scoreOn(entry, this.split)?.score;
    const y = score === undefined ? this.strip! : this.yOf(this.factor * score);
    return { x: this.xOf(entry.attempt), y };
  }
}

const tenths = (pixels: number): number => Math.round(10 * pixels) / 10;
