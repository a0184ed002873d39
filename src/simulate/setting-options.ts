// The kinds of option that set a simulation's design and its true effects.
import type * as z from "zod";
import { numberFrom, wholeNumberFrom } from "../model/schema.js";

type NumberOption = z.ZodDefault<z.ZodNumber>;

export function pointsOption(
  min: number,
  max: number,
  byDefault: number,
  help: string,
): NumberOption {
  return numberFrom(min, max).default(byDefault).describe(help);
}

export function countOption(
  min: number,
  max: number,
  byDefault: number,
  help: string,
): NumberOption {
  return wholeNumberFrom(min, max).default(byDefault).describe(help);
}

export function ratioOption(byDefault: number, help: string): NumberOption {
  return numberFrom(1e-6, 1e6).default(byDefault).describe(help);
}

export function chanceOption(byDefault: number, help: string): NumberOption {
  return numberFrom(0, 1).default(byDefault).describe(help);
}
