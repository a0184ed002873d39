// The keys by which a request says which attempts it is about.
import * as z from "zod";
import { mapping, names, nonEmptyList, text, type Mapping } from "../model/schema.js";
import { MEASURES, type NonViable } from "./measures.js";
import type { Where } from "./where.js";

export const level = z.union([z.string(), z.number(), z.boolean()]);

const levels = z.union([level, nonEmptyList(level)], {
  error: "Give a level, or a list of levels.",
});

export const where = z.record(z.string(), levels, { error: "Give keys and their levels." });

/** For an analysis that takes whole runs, and no groups. */
export const FILTER = {
  /** Keeps the attempts that match every key. */
  where: where.optional(),
};

export const GROUPING = {
  ...FILTER,
  /** A result for each combination of these keys' levels. */
  by: z.array(text, { error: "Give a list of keys." }).optional(),
  /** A result under each of these scoring variants. */
  scorings: names.optional(),
};

/** Whether a child that isn't viable counts as its parent unchanged, or is left out. */
export const nonViable = z.enum(["unchanged", "drop"]).optional();

/** The tasks to measure on. All, if absent. */
export const split = text.optional();

/** The smallest difference that would matter, in the measure's unit. */
export const margin = z.number({ error: "Give a number above 0." }).positive().optional();

/** Names for groups of causes, each of which counts as one cause. */
export const causeGroups = z
  .record(z.string(), names, { error: "Give names, each with a list of causes." })
  .optional();

/** What to take from each revision. */
export const MEASURE = {
  measure: z.enum(MEASURES),
  split,
  cause: z.union([text, names], { error: "Give a cause, or a list of causes." }).optional(),
};

/** Which attempts a result is about, and how they are divided. */
export interface Selection {
  where?: Where;
  /** A result for each combination of these keys' levels. */
  by?: string[];
  /** A result under each of these scoring variants. */
  scorings?: string[];
  nonViable?: NonViable;
}

/** What every request has, of whatever kind. */
export interface Request extends Selection {
  id: string;
}

/** The schema of a plan's request for one kind of analysis, from the keys of that kind. */
export function requestSchema<Kind extends string, Keys extends z.ZodRawShape>(
  kind: Kind,
  keys: Keys,
): Mapping<{ kind: z.ZodLiteral<Kind>; id: z.ZodString } & Keys> {
  return mapping({ kind: z.literal(kind), id: text, ...keys });
}
