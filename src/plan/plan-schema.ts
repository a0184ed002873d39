import { z } from "zod";
import { PARENT_RULES } from "../analysis/selection/selection-model.js";
import { STREAM_OPTIONS } from "../analysis/streams/compute.js";
import { MEASURES } from "../engine/measures.js";
import { COLOUR, FIGURE_ID } from "../model/figure-settings.js";
import { INPUT_OPTIONS, SEED_OPTION, STATISTICAL_OPTIONS } from "../model/options.js";
import { suggest } from "../model/text.js";
import { PRESETS } from "../simulate/presets.js";
import { checkIds } from "./ids.js";
import { PLAN_VERSION, type Locate, type Plan } from "./plan.js";
import { checkShape, listOf, mapping, shapeOf, text } from "./shapes.js";

const level = z.union([z.string(), z.number(), z.boolean()]);
const levels = z.union([level, listOf(level)], { error: "Give a level, or a list of levels." });
const where = z.record(z.string(), levels, { error: "Give keys and their levels." });
const keys = listOf(text);
const amount = z.number({ error: "Give a number." });

const selection = {
  where: where.optional(),
  by: z.array(text, { error: "Give a list of keys." }).optional(),
  scorings: keys.optional(),
};
const nonViable = z.enum(["unchanged", "drop"]).optional();
const split = text.optional();
const causes = z
  .record(z.string(), keys, { error: "Give names, each with a list of causes." })
  .optional();
const measure = {
  measure: z.enum(MEASURES),
  split,
  cause: z.union([text, keys], { error: "Give a cause, or a list of causes." }).optional(),
};
const comparison = {
  ...measure,
  pairedBy: keys,
  clusterBy: keys.optional(),
  alternative: z.enum(["greater", "less", "two-sided", "none"]).optional(),
  nonViable,
};

const KINDS = {
  directedness: { causes },
  spread: { causes },
  "net-change": { split },
  cells: {
    measures: listOf(mapping(measure)),
    pairedBy: keys.optional(),
    emptyCells: listOf(where).optional(),
    nonViable,
  },
  paired: {
    ...comparison,
    factor: text,
    levels: z.array(level, { error: "Give two levels." }).length(2),
  },
  neutralized: {
    rules: listOf(mapping({ cause: text, category: text.optional(), removed: text.optional() })),
    split,
    namedCategory: text.optional(),
  },
  loops: {
    factor: text,
    reference: level,
    trajectory: keys.optional(),
    split,
    margin: z.number({ error: "Give a number of points above 0." }).positive().optional(),
  },
};

const whole = (most: number): z.ZodOptional =>
  z
    .int({ error: `Give a whole number from 1 to ${most}.` })
    .min(1)
    .max(most)
    .optional();
const upTo = (most: number): z.ZodOptional =>
  z
    .number({ error: `Give a number from 0 to ${most}.` })
    .min(0)
    .max(most)
    .optional();
const ofArchive = { id: text, where: where.optional(), workingTasks: whole(1e7) };
const name = z.string({ error: "Give a name without |." }).regex(/^[^|]+$/);
const pattern = z
  .string({ error: "Give some text from one line, in which * stands for any." })
  .regex(/^[^\n]*[^*\n][^\n]*$/);

const UNGROUPED_KINDS = {
  modes: {
    ...ofArchive,
    modes: listOf(
      mapping({
        mode: name,
        goal: text.optional(),
        pattern: pattern.optional(),
        inARow: whole(1000),
        eligibleAt: upTo(1),
      }),
    ).optional(),
  },
  sensitivity: { id: text, where: where.optional(), thresholds: listOf(amount).optional() },
  streams: { id: text, where: where.optional(), ...shapeOf(STREAM_OPTIONS) },
  memory: { id: text, phrase: text.optional() },
  assignment: {
    id: text,
    where: where.optional(),
    parents: keys,
    targets: whole(100_000).unwrap(),
    split,
    ...shapeOf({ seed: SEED_OPTION }),
  },
  growth: { ...ofArchive, noiseFrom: text.optional() },
  selection: {
    ...ofArchive,
    noiseFrom: text.optional(),
    model: mapping({
      simulations: whole(100_000),
      attempts: whole(100_000),
      attemptsPerStep: whole(100_000),
      workingRate: upTo(1),
      start: upTo(1),
      tasks: whole(1e7),
      sdPoints: upTo(100),
      noisePoints: upTo(100),
      parentRule: z.enum(PARENT_RULES).optional(),
      gains: listOf(amount).optional(),
    }).optional(),
  },
};

/** One mapping for each value of `key`. */
function variants(key: string, shapes: Record<string, z.ZodRawShape>): z.ZodType {
  const [first, ...rest] = Object.entries(shapes).map(([name, shape]) =>
    mapping({ [key]: z.literal(name), ...shape }),
  );
  return z.discriminatedUnion(key, [first!, ...rest], {
    error: ({ input }) =>
      suggest(String((input as Record<string, string> | null)?.[key] ?? ""), Object.keys(shapes)),
  });
}

const withEach = <T>(
  all: Record<string, T>,
  shape: (own: T) => z.ZodRawShape,
): Record<string, z.ZodRawShape> =>
  Object.fromEntries(Object.entries(all).map(([name, own]) => [name, shape(own)]));

const { passAt, repeats, errors, scoring } = INPUT_OPTIONS;
const input = z.union([
  text,
  mapping({ path: text, holds: z.enum(["runs", "streams"]).optional(), ...shapeOf(INPUT_OPTIONS) }),
  mapping({
    simulate: variants(
      "preset",
      withEach(PRESETS, ({ rules }) => shapeOf(rules)),
    ),
    ...shapeOf({ passAt, repeats, errors, scoring }),
  }),
]);

const figure = mapping({
  id: z.string({ error: "Give lower-case letters, digits and hyphens." }).regex(FIGURE_ID),
  title: text.optional(),
  panels: keys.optional(),
  width: z
    .union([z.enum(["single", "double"]), z.number().min(60).max(600)], {
      error: "Give single, double, or millimetres from 60 to 600.",
    })
    .optional(),
  height: z.number({ error: "Give millimetres, from 15 to 600." }).min(15).max(600).optional(),
  columns: whole(6),
  labels: z.record(z.string(), text, { error: "Give names, each with its label." }).optional(),
  order: keys.optional(),
  colours: z
    .record(
      z.string(),
      z.string({ error: 'Give a colour in quotes, as in "#0072b2".' }).regex(COLOUR),
      { error: "Give series, each with its colour." },
    )
    .optional(),
  revision: text.optional(),
  run: text.optional(),
});

export const planSchema = mapping({
  version: z.literal(PLAN_VERSION, {
    error: `This release reads plans that say "version: ${PLAN_VERSION}".`,
  }),
  title: text.optional(),
  description: text.optional(),
  inputs: listOf(input),
  ...shapeOf(STATISTICAL_OPTIONS),
  ...selection,
  nonViable,
  heldOut: z.array(text, { error: "Give a list of splits." }).optional(),
  analyses: listOf(
    variants("kind", {
      ...withEach<z.ZodRawShape>(KINDS, (own) => ({ id: text, ...selection, ...own })),
      ...UNGROUPED_KINDS,
    }),
  ).optional(),
  hypotheses: listOf(
    mapping({
      id: text,
      contrast: listOf(mapping({ weight: amount, where })),
      where: where.optional(),
      ...comparison,
    }),
  ).optional(),
  families: listOf(mapping({ hypotheses: keys, adjust: z.enum(["holm"]).optional() })).optional(),
  figures: listOf(figure).optional(),
});

/** Checks all that can be checked without the data. */
export function checkPlan(data: unknown, locate: Locate): Plan {
  checkShape(planSchema, data, locate, "the plan");
  // The data itself, since zod's copy would silently lose a key called __proto__.
  const plan = data as Plan;
  checkIds(plan, locate);
  return plan;
}
