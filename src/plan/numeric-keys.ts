import * as z from "zod";
import { unwrapped } from "../model/options.js";

/**
 * Whether a schema takes a number, and no free text, at these keys. YAML reads the level `007` as
 * 7, so anywhere else a number is kept as it was written.
 */
export function takesNumber(schema: z.ZodType, keys: readonly string[]): boolean {
  let candidates = alternativesOf(schema);
  for (const key of keys) {
    candidates = candidates.flatMap((parent) => valuesAt(parent, key)).flatMap(alternativesOf);
  }
  const takesText = candidates.some((candidate) => candidate instanceof z.ZodString);
  return !takesText && candidates.some(isNumeric);
}

/** The forms that a value may take. A list stands for its items, since they have no key. */
function alternativesOf(schema: z.ZodType): z.ZodType[] {
  const inner = unwrapped(schema);
  if (inner instanceof z.ZodArray) return alternativesOf(inner.element as z.ZodType);
  if (inner instanceof z.ZodUnion) return (inner.options as z.ZodType[]).flatMap(alternativesOf);
  return [inner];
}

function valuesAt(schema: z.ZodType, key: string): z.ZodType[] {
  if (schema instanceof z.ZodRecord) return [schema.valueType as z.ZodType];
  if (schema instanceof z.ZodObject && Object.hasOwn(schema.shape, key)) {
    return [schema.shape[key] as z.ZodType];
  }
  return [];
}

function isNumeric(schema: z.ZodType): boolean {
  if (schema instanceof z.ZodLiteral) return typeof schema.value === "number";
  return schema instanceof z.ZodNumber;
}
