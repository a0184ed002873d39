// The log names every child, evicted or not, and every iteration that gave none.
import { decode } from "../../io/decode.js";
import type { Bytes, Source } from "../../io/source.js";
import { checkLimit } from "../../model/limits.js";
import type { Warn } from "../../model/problems.js";
import { evaluationOf, type Evaluation, type Records, type Sighting } from "./sightings.js";

const ENTRY_START = /^\d{4}-\d\d-\d\d [\d:,]+ - [\w.]+ - [A-Z]+ - /;
const CHILD = /^Iteration (\d{1,9}): Program (\S+) \(parent: (\S+)\)/;
const CHILD_IN_2025 = /^Iteration (\d{1,9}): Child (\S+) from parent (\S+) in \S+ Metrics: (.*)/s;
const IDLE = [
  /^Iteration (\d{1,9}) error: /,
  /^Iteration (\d{1,9}): (?:No valid|Generated code exceeds)/,
  /^\S+ Iteration (\d{1,9}) timed out/,
];
const SEED_COMES = "Adding initial program to database";
const SEED_IS_PAST = /^(Starting .*evolution|Evaluation timed out|All evaluation attempts failed)/;
const EVALUATED = /^Evaluated program (\S+) in \S+: (.*)/s;
const METRICS = "Metrics: ";
const METRIC = /(?:^|, )([^=,\n]+)=(?:(-?\d+\.\d{4})(?=, |$))?/g;

export async function readLogs(
  paths: readonly string[],
  source: Source,
  warn: Warn,
): Promise<Records> {
  const logs = new Map(paths.map((path) => [path, new IterationLog()]));
  await source.read(paths, async (path, bytes) => {
    const log = logs.get(path)!;
    for await (const message of messagesIn(bytes, source.label(path), warn)) log.add(message);
  });
  return {
    sightings: [...logs.values()].flatMap((log) => log.sightings),
    rosters: [...logs.values()].map(({ sightings, idleSteps }) => ({
      ids: sightings.map(({ id }) => id),
      idleSteps,
    })),
  };
}

class IterationLog {
  readonly sightings: Sighting[] = [];
  readonly idleSteps: number[] = [];
  private awaitsSeed = false;
  /** The child whose metrics come next. */
  private child: Sighting | undefined;

  add(message: string): void {
    if (message.startsWith(SEED_COMES)) this.awaitsSeed = true;
    // A seed that failed has no line, and a later evaluation must not be taken for it.
    else if (SEED_IS_PAST.test(message)) this.awaitsSeed = false;
    else if (message.startsWith(METRICS)) this.addMetrics(message.slice(METRICS.length));
    else if (this.awaitsSeed && EVALUATED.test(message)) this.addSeed(message);
    else this.addIteration(message);
  }

  private addSeed(message: string): void {
    const [, id, metrics] = EVALUATED.exec(message)!;
    this.sightings.push({ id: id!, isSeed: true, evaluation: loggedEvaluation(metrics!) });
    this.awaitsSeed = false;
  }

  private addMetrics(text: string): void {
    if (!this.child) return;
    this.sightings.push({ ...this.child, evaluation: loggedEvaluation(text) });
    this.child = undefined;
  }

  private addIteration(message: string): void {
    const [, step, id, parent, metrics] = CHILD.exec(message) ?? CHILD_IN_2025.exec(message) ?? [];
    if (id !== undefined) {
      this.child = { id, parent, step: Number(step) };
      if (metrics !== undefined) this.addMetrics(metrics.split(" (Δ: ")[0]!);
    }
    for (const pattern of IDLE) {
      const idleStep = pattern.exec(message)?.[1];
      if (idleStep !== undefined) this.idleSteps.push(Number(idleStep));
    }
  }
}

/** Of a name that comes twice, the first is taken, since an error's text may quote anything. */
function loggedEvaluation(text: string): Evaluation {
  const metrics = new Map<string, number | string>();
  for (const { 0: whole, 1: name, 2: value, index } of text.matchAll(METRIC)) {
    if (metrics.has(name!)) continue;
    // An empty error, or Python's None, says that there was none.
    const isBlank = /^(?:None)?(?:, |$)/.test(text.slice(index + whole.length));
    const words = isBlank ? "" : "text";
    metrics.set(name!, value === undefined ? words : Number(value));
  }
  return evaluationOf(Object.fromEntries(metrics), true);
}

/** A message may span lines. A last line with no end may be cut off, so its message is left out. */
async function* messagesIn(bytes: Bytes, label: string, warn: Warn): AsyncGenerator<string> {
  let message = "";
  let unfinished = "";
  for await (const text of decode(bytes, label, warn)) {
    const lines = (unfinished + text).split(/\r?\n/);
    unfinished = lines.pop()!;
    for (const line of lines) {
      const start = ENTRY_START.exec(line)?.[0];
      if (start !== undefined) yield message.trimEnd();
      message = start === undefined ? `${message}\n${line}` : line.slice(start.length);
    }
    checkLimit("line", message.length + unfinished.length, label);
  }
  if (unfinished === "" || /^\d{4}-/.test(unfinished)) yield message.trimEnd();
  if (unfinished === "") return;
  warn(
    "incomplete-record",
    "The last line of a log is cut off, as when a run is live or was killed. The rest was read.",
    label,
  );
}
