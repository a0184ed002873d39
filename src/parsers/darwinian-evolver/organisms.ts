// What is kept of each organism in the log: its place in the lineage, its score and its failures.
import * as z from "zod";
import { isObject, type JsonObject } from "../../io/json.js";
import { checkedRecord } from "../checked-record.js";

export const SYSTEM = "Darwinian Evolver";

export interface Evaluation {
  score: number;
  /** The type of each failure, by task. */
  trainable: Map<string, string>;
  holdout: Map<string, string>;
  /** Whether it scored exactly 0 and gave an error message, as circle packing does for a crash. */
  erroredAtZero: boolean;
}

export interface Organism {
  id: string;
  parent?: string;
  otherParents: string[];
  /** In the order in which they were drawn. */
  shown: string[];
  failedVerification: boolean;
  /** Absent unless it is viable. */
  evaluation?: Evaluation;
}

/** An organism, with the first iteration that lists it. */
export interface BornOrganism extends Organism {
  step: number;
}

const organismId = z.string().min(1).transform(withoutDashes);

const failureCases = z.array(
  z.object({
    data_point_id: z.string().min(1),
    failure_type: z.string().default("default"),
    error_message: z.unknown().optional(),
  }),
);

const entryShape = z.object({
  organism: z.object({
    id: organismId,
    parent_id: organismId.nullable(),
    additional_parent_ids: z.array(organismId).nullish(),
    from_failure_cases: failureCases.nullish(),
  }),
  evaluation_result: z
    .object({
      // A score that is not finite is written as null.
      score: z.number().nullable(),
      is_viable: z.boolean().default(true),
      trainable_failure_cases: failureCases,
      holdout_failure_cases: failureCases.default([]),
    })
    .optional(),
});

/** An `id` has dashes and a `parent_id` has none. */
export function withoutDashes(id: string): string {
  return id.replaceAll("-", "");
}

/** One that failed verification is listed bare, and the others beside their results. */
export function organismFieldsOf(entry: JsonObject): JsonObject {
  return isObject(entry.organism) ? entry.organism : entry;
}

export function organismOf(entry: JsonObject, place: string): Organism {
  const isBare = !("organism" in entry);
  const { organism, evaluation_result: result } = checkedRecord(
    isBare ? entryShape : entryShape.required(),
    isBare ? { organism: entry } : entry,
    place,
    SYSTEM,
  );
  return {
    id: organism.id,
    parent: organism.parent_id ?? undefined,
    otherParents: organism.additional_parent_ids ?? [],
    shown: [...typesByTask(organism.from_failure_cases ?? []).keys()],
    failedVerification: isBare,
    evaluation: result && evaluationOf(result),
  };
}

/** One that is not viable may list no failure, which doesn't mean that it passed everything. */
function evaluationOf(
  result: NonNullable<z.output<typeof entryShape>["evaluation_result"]>,
): Evaluation | undefined {
  const { score, trainable_failure_cases: trainable } = result;
  if (!result.is_viable || score === null) return undefined;
  return {
    score,
    trainable: typesByTask(trainable),
    holdout: typesByTask(result.holdout_failure_cases),
    erroredAtZero: score === 0 && trainable.some((failure) => failure.error_message),
  };
}

function typesByTask(cases: z.output<typeof failureCases>): Map<string, string> {
  return new Map(cases.map((failure) => [failure.data_point_id, failure.failure_type]));
}
