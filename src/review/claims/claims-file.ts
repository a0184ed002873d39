import * as z from "zod";
import { InputError } from "../../model/problems.js";
import { quote } from "../../model/text.js";
import type { Locate } from "../../plan/locate.js";
import { checkShape } from "../../plan/check-shape.js";
import { nonEmptyList, mapping, text } from "../../model/schema.js";
import { pathFrom, readYaml } from "../../plan/yaml.js";
import { OPERATIONS, type Formula } from "./formula.js";
import { PRINTED } from "./printed.js";

/** A printed number, and what it should agree with. */
export interface Claimed {
  printed: string;
  /** Where a rerun of the plan holds it. */
  result?: string;
  equals?: Formula;
  between?: [Formula, Formula];
  /** It is some whole number over this. */
  outOf?: Formula;
  /** Turns the result into the printed unit. */
  times?: string;
  /** Turns the share of `outOf` into the printed unit: 100 for points. */
  per?: string;
}

export interface Claim {
  id: string;
  about?: string;
  /** Exact. */
  counts?: Record<string, string | Claimed>;
  /** Rounded to the digits printed. */
  numbers?: Record<string, string | Claimed>;
}

export interface Claims {
  version: 1;
  title?: string;
  plan?: string;
  claims: Claim[];
}

const asNumber = z.number();
const formula: z.ZodType = z
  .union([
    text,
    asNumber,
    z.lazy(() =>
      mapping(
        Object.fromEntries(
          Object.entries(OPERATIONS).map(([name, { arity }]) => [
            name,
            (arity
              ? z.array(formula, { error: `Give a list of ${arity}.` }).length(arity)
              : nonEmptyList(formula)
            ).optional(),
          ]),
        ),
      ).refine((own) => Object.keys(own).length === 1, { error: "Give one operation." }),
    ),
  ])
  .meta({ id: "formula" });

const printed = z.union([
  z.string({ error: "Give the number as printed: 0.30, +1.2, 32% or <0.001." }).regex(PRINTED),
  asNumber,
]);
const factor = z.union([
  z.string({ error: "Give a number above 0." }).regex(/^(?=.*[1-9])\d*\.?\d+$/),
  asNumber,
]);
const name = z
  .string({ error: "Start with a letter, and go on with letters, digits, - or _." })
  .regex(/^[A-Za-z][\w-]*$/);
const numbers = z
  .record(
    name,
    z.union([
      printed,
      mapping({
        printed,
        result: text.optional(),
        equals: formula.optional(),
        between: z.array(formula, { error: "Give a low and a high end." }).length(2).optional(),
        outOf: formula.optional(),
        times: factor.optional(),
        per: factor.optional(),
      }),
    ]),
    { error: "Give names that start with a letter, each with its number." },
  )
  .optional();

export const claimsSchema = mapping({
  version: z.literal(1, { error: 'This release reads claims that say "version: 1".' }),
  title: text.optional(),
  plan: text.optional(),
  claims: nonEmptyList(mapping({ id: name, about: text.optional(), counts: numbers, numbers })),
});

export const claimedOf = (given: string | Claimed): Claimed =>
  typeof given === "string" ? { printed: given } : given;

function checkNumber(key: string, own: Claimed, isCount: boolean, place: string): void {
  // Taken as exact, a rounded number would be called inconsistent.
  if (isCount && /[.%eE]/.test(own.printed))
    throw new InputError(
      place,
      `the count ${key} is ${own.printed}, which is not written as a whole number.`,
      "Put it under numbers, or drop a separator of thousands.",
    );
  for (const [unit, owner] of [
    ["times", "result"],
    ["per", "outOf"],
  ] as const)
    if (own[unit] !== undefined && own[owner] === undefined)
      throw new InputError(
        place,
        `${key} has ${unit} but no ${owner}.`,
        "Use times to scale a result, and per to scale the share of outOf.",
      );
}

/** Every number stays the text that was written, since its digits are its precision. */
export async function readClaims(file: string): Promise<{ claims: Claims; locate: Locate }> {
  const { data, locate } = await readYaml(file, (keys) => String(keys) === "version");
  checkShape(claimsSchema, data, locate, "the claims");
  const claims = data as Claims;
  for (const [index, { id, counts = {}, numbers = {} }] of claims.claims.entries()) {
    const place = locate(["claims", index]);
    if (claims.claims.findIndex((own) => own.id === id) < index)
      throw new InputError(place, `the id ${quote(id)} is used twice.`, "Give each its own.");
    const both = Object.keys(counts).find((own) => Object.hasOwn(numbers, own));
    if (both)
      throw new InputError(
        place,
        `${quote(both)} is both a count and a number.`,
        "Give each its own name.",
      );
    if (Object.keys({ ...counts, ...numbers }).length === 0)
      throw new InputError(place, "it claims nothing.", "Give counts or numbers.");
    for (const [list, all] of Object.entries({ counts, numbers }))
      for (const [key, own] of Object.entries(all))
        checkNumber(key, claimedOf(own), list === "counts", locate(["claims", index, list, key]));
  }
  return { claims: { ...claims, plan: claims.plan && pathFrom(file, claims.plan) }, locate };
}
