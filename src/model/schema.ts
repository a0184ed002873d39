// The pieces that the schemas of options, plans and claims are made of. Each carries its own cure.
import * as z from "zod";
import { suggest } from "./text.js";

export const text = z.string({ error: "Give some text." }).min(1);

export const amount = z.number({ error: "Give a number." });

export function numberFrom(min: number, max: number): z.ZodNumber {
  return z
    .number({ error: `Give a number from ${min} to ${max}.` })
    .min(min)
    .max(max);
}

export function wholeNumberFrom(min: number, max: number): z.ZodInt {
  return z
    .int({ error: `Give a whole number from ${min} to ${max}.` })
    .min(min)
    .max(max);
}

export function oneOf<const Choices extends readonly string[]>(
  choices: Choices,
): z.ZodEnum<{ [Choice in Choices[number]]: Choice }> {
  return z.enum(choices, { error: `Give one of ${choices.join(", ")}.` });
}

export function nonEmptyList<Item extends z.ZodType>(item: Item): z.ZodArray<Item> {
  return z.array(item, { error: "Give a list, with at least one item." }).min(1);
}

export const names = nonEmptyList(text);

export type Mapping<Shape extends z.ZodRawShape> = z.ZodObject<Shape, z.core.$strict>;

const MOST_KEYS_SHOWN = 6;

/** An object that refuses unknown keys, and suggests the one that was meant. */
export function mapping<Shape extends z.ZodRawShape>(shape: Shape): Mapping<Shape> {
  const keys = Object.keys(shape);
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? suggest(issue.keys[0]!, keys)
        : `Give keys and their values: ${keys.slice(0, MOST_KEYS_SHOWN).join(", ")}.`,
  });
}

type Variant = z.ZodObject<z.ZodRawShape, z.core.$strict>;

/** One of several mappings, which the literal value of `key` tells apart. */
export function variants<Variants extends Variant>(
  key: string,
  mappings: readonly Variants[],
): z.ZodDiscriminatedUnion<[Variants, ...Variants[]]> {
  const [first, ...others] = mappings;
  const known = mappings.map(({ shape }) => (shape[key] as z.ZodLiteral<string>).value);
  return z.discriminatedUnion(key, [first!, ...others], {
    error: ({ input }) => {
      const given = (input as Record<string, string> | null)?.[key] ?? "";
      return suggest(String(given), known);
    },
  });
}
