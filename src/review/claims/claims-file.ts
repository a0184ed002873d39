import * as z from "zod";
import { InputError } from "../../model/problems.js";
import { nonEmptyList, mapping, text } from "../../model/schema.js";
import { quote } from "../../model/text.js";
import { checkShape } from "../../plan/check-shape.js";
import type { Locate } from "../../plan/locate.js";
import { pathFrom, parseYaml } from "../../plan/yaml.js";
import { OPERATIONS, type Formula } from "./formula.js";
import { PRINTED } from "./printed.js";

/** A printed number, and what it should agree with. */
export interface Claimed {
  printed: string;
  /** Where a rerun of the plan holds it: a path in results.json, or a key of macros.tex. */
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
  /** The version of this tool's resampler that made the numbers from that plan, or `other`. */
  resampler?: string;
  claims: Claim[];
}

const asNumber = z.number();

function argumentsSchema(arity: number | undefined): z.ZodType {
  if (arity === undefined) return nonEmptyList(formula);
  return z.array(formula, { error: `Give a list of ${arity}.` }).length(arity);
}

function operationSchema(): z.ZodType {
  const operations = Object.entries(OPERATIONS).map(
    ([name, { arity }]) => [name, argumentsSchema(arity).optional()] as const,
  );
  return mapping(Object.fromEntries(operations)).refine(
    (given) => Object.keys(given).length === 1,
    { error: "Give one operation." },
  );
}

const formula: z.ZodType = z
  .union([text, asNumber, z.lazy(operationSchema)])
  .meta({ id: "formula" });

const printed = z.union([
  z.string({ error: "Give the number as printed: 0.30, +1.2, 32% or <0.001." }).regex(PRINTED),
  asNumber,
]);
const factor = z.union([
  z.string({ error: "Give a number above 0." }).regex(/^(?=.*[1-9])\d*\.?\d+$/),
  asNumber,
]);
const resampler = z.union([
  z
    .string({
      error: 'Give tool.resampler of results.json, or "other" if other code made the numbers.',
    })
    .regex(/^([1-9]\d*|other)$/),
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
  resampler: resampler.optional(),
  claims: nonEmptyList(mapping({ id: name, about: text.optional(), counts: numbers, numbers })),
});

/** One count or number of a claim. */
export interface PrintedNumber {
  claim: Claim;
  name: string;
  claimed: Claimed;
  isCount: boolean;
  place: string;
}

/** `index` is the claim's place in its file. */
export function printedNumbersOf(claim: Claim, index: number, locate: Locate): PrintedNumber[] {
  return (["counts", "numbers"] as const).flatMap((list) =>
    Object.entries(claim[list] ?? {}).map(([name, given]) => ({
      claim,
      name,
      claimed: typeof given === "string" ? { printed: given } : given,
      isCount: list === "counts",
      place: locate(["claims", index, list, name]),
    })),
  );
}

/** Every number stays the text that was written, since its digits are its precision. */
export function parseClaims(yaml: string, file: string): { claims: Claims; locate: Locate } {
  const { data, locate } = parseYaml(yaml, file, (keys) => String(keys) === "version");
  checkShape(claimsSchema, data, locate, "the claims");
  // The schema allows numbers, for the sake of editors, but none is left once the file is parsed.
  const claims = data as Claims;
  for (const [index, claim] of claims.claims.entries()) {
    checkClaim(claim, claims.claims.slice(0, index), locate(["claims", index]));
    printedNumbersOf(claim, index, locate).forEach(checkPrintedNumber);
  }
  return { claims: { ...claims, plan: claims.plan && pathFrom(file, claims.plan) }, locate };
}

function checkClaim(
  { id, counts = {}, numbers = {} }: Claim,
  earlier: readonly Claim[],
  place: string,
): void {
  if (earlier.some((claim) => claim.id === id)) {
    throw new InputError(place, `the id ${quote(id)} is used twice.`, "Give each its own.");
  }
  const inBoth = Object.keys(counts).find((name) => Object.hasOwn(numbers, name));
  if (inBoth) {
    throw new InputError(
      place,
      `${quote(inBoth)} is both a count and a number.`,
      "Give each its own name.",
    );
  }
  if (Object.keys({ ...counts, ...numbers }).length === 0) {
    throw new InputError(place, "it claims nothing.", "Give counts or numbers.");
  }
}

/** Each key that scales a value, with the key that gives the value. */
const SCALES = [
  ["times", "result"],
  ["per", "outOf"],
] as const;

function checkPrintedNumber({ name, claimed, isCount, place }: PrintedNumber): void {
  // Taken as exact, a rounded number would be called inconsistent.
  if (isCount && /[.%eE]/.test(claimed.printed)) {
    throw new InputError(
      place,
      `the count ${name} is ${claimed.printed}, which is not written as a whole number.`,
      "Put it under numbers, or drop a separator of thousands.",
    );
  }
  // Between double quotes, YAML reads the \r of \result and the \N of \NetChange as line breaks.
  if (/^\p{Cc}/u.test(claimed.result ?? "")) {
    throw new InputError(
      place,
      `the backslash in the result of ${name} was read as an escape.`,
      "Put the macro in single quotes, or leave its backslash out.",
    );
  }
  for (const [scale, scaled] of SCALES) {
    if (claimed[scale] !== undefined && claimed[scaled] === undefined) {
      throw new InputError(
        place,
        `${name} has ${scale} but no ${scaled}.`,
        "Use times to scale a result, and per to scale the share of outOf.",
      );
    }
  }
}
