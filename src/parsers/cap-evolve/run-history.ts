// A run's candidates in order, from its events or from its export's graph.
import * as z from "zod";
import { isObject, parseJson, type JsonObject } from "../../io/json.js";
import { InputError, type Warn } from "../../model/problems.js";
import { checkedRecord } from "../checked-record.js";
import { SYSTEM, type RunFile } from "./run-files.js";

export const SEED = "seed";

export interface Candidate {
  id: string;
  parent: string;
  otherParent?: string;
  accepted: boolean;
  /** Its mean on the validation tasks. */
  val?: number;
  /** In dollars, by the time that it was judged. */
  spent: number;
  /** The loop that made it. An agent that drives the run names no parent, and GEPA shows training tasks. */
  loop: "hill-climb" | "agent" | "gepa";
}

export interface RunHistory {
  seedVal?: number;
  seedSpent: number;
  candidates: Candidate[];
  spent: number;
}

const name = z.string().min(1);
const amount = z.number().nullish();

const evaluation = z.object({ cost_usd: amount });
const decision = z.object({ candidate: name, val: amount, opt_cost_usd: amount });
const step = decision.extend({ parent: name, accept: z.boolean() });
const localGate = z.object({ candidate: name, parent: name });
const merge = z.object({ candidate: name, a: name, b: name });

export const exportShape = z.object({
  graph: z.object({
    best_id: name.nullish(),
    nodes: z.array(
      z.object({
        id: name,
        parent: name.nullish(),
        status: name,
        val: amount,
        per_task: z.record(z.string(), z.number().nullable()).nullish(),
        cost_usd: amount,
        opt_cost_usd: amount,
      }),
    ),
  }),
  summary: z
    .object({
      test_reward: amount,
      algorithm: z.string().nullish(),
      cost: z.object({ total_usd: amount }).nullish(),
    })
    .optional(),
});

export type Export = z.output<typeof exportShape>;

export function historyOfExport({ graph, summary }: Export): RunHistory {
  const history: RunHistory = { seedSpent: 0, candidates: [], spent: 0 };
  for (const node of graph.nodes) {
    history.spent += (node.cost_usd ?? 0) + (node.opt_cost_usd ?? 0);
    if (node.id === SEED) {
      history.seedVal = node.val ?? undefined;
      history.seedSpent = history.spent;
      continue;
    }
    history.candidates.push({
      id: node.id,
      parent: node.parent ?? lastAccepted(history.candidates),
      accepted: node.status === "accepted",
      val: node.val ?? undefined,
      spent: history.spent,
      loop: loopNamed(node.parent ? (summary?.algorithm ?? "") : "agent"),
    });
  }
  return history;
}

function loopNamed(algorithm: string): Candidate["loop"] {
  if (algorithm.includes("gepa")) return "gepa";
  return algorithm.includes("agent") ? "agent" : "hill-climb";
}

function lastAccepted(candidates: readonly Candidate[]): string {
  return candidates.findLast(({ accepted }) => accepted)?.id ?? SEED;
}

/** Kinds that bear on neither lineage nor cost are skipped. */
export function historyOfEvents(file: RunFile, warn: Warn): RunHistory {
  const history: RunHistory = { seedSpent: 0, candidates: [], spent: 0 };

  /** Several events may speak of one candidate. The first says where it came from. */
  function candidate(
    id: string,
    origin: Pick<Candidate, "parent" | "otherParent" | "loop">,
  ): Candidate {
    let known = history.candidates.findLast((each) => each.id === id);
    if (!known) {
      known = { id, ...origin, accepted: false, spent: history.spent };
      history.candidates.push(known);
    }
    return known;
  }

  function decide(made: Candidate, event: z.output<typeof decision>, accepted: boolean): void {
    // A step's cost_usd repeats that of its evaluation.
    history.spent += event.opt_cost_usd ?? 0;
    Object.assign(made, { accepted, val: event.val ?? made.val, spent: history.spent });
  }

  for (const [record, place] of eventsIn(file, warn)) {
    const { kind } = record;
    if (kind === "evaluate") {
      const event = checkedRecord(evaluation, record, place, SYSTEM);
      history.spent += event.cost_usd ?? 0;
    } else if (kind === "baseline") {
      history.seedVal =
        checkedRecord(z.object({ val: amount }), record, place, SYSTEM).val ?? undefined;
      history.seedSpent = history.spent;
    } else if (kind === "step" || kind === "gepa_val_gate") {
      const event = checkedRecord(step, record, place, SYSTEM);
      const loop = kind === "step" ? "hill-climb" : "gepa";
      decide(candidate(event.candidate, { parent: event.parent, loop }), event, event.accept);
    } else if (kind === "accept" || kind === "reject") {
      const event = checkedRecord(decision, record, place, SYSTEM);
      const parent = lastAccepted(history.candidates);
      decide(candidate(event.candidate, { parent, loop: "agent" }), event, kind === "accept");
    } else if (kind === "gepa_local_gate") {
      const event = checkedRecord(localGate, record, place, SYSTEM);
      candidate(event.candidate, { parent: event.parent, loop: "gepa" });
    } else if (kind === "gepa_merge_local") {
      const event = checkedRecord(merge, record, place, SYSTEM);
      candidate(event.candidate, { parent: event.a, otherParent: event.b, loop: "gepa" });
    }
  }
  return history;
}

function* eventsIn({ text, place }: RunFile, warn: Warn): Generator<[JsonObject, string]> {
  const lines = text.split("\n");
  for (const [index, line] of lines.entries()) {
    if (line.trim() === "") continue;
    const linePlace = `${place}, line ${index + 1}`;
    const record = parseJson(line, linePlace);
    if (isObject(record) && typeof record.kind === "string") {
      yield [record, linePlace];
    } else if (record === undefined && index === lines.length - 1) {
      warn(
        "incomplete-record",
        "The last event is cut off, as in a run that is live or was killed, and was left out.",
        linePlace,
      );
    } else {
      throw new InputError(linePlace, "it is cut off or is no event.", "Restore the file.");
    }
  }
}
