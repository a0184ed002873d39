import { isObject, type JsonObject } from "../io/json.js";
import type { HeldOutPaths } from "../model/held-out-scores.js";
import type { SimulateOptions } from "../simulate/presets.js";

/** What a plan's file gives as the source of an input. */
export type WrittenSource = { path: string } | { simulate: SimulateOptions };

/** An input is read from `path`, where the plan's file says `source`. */
export interface Redirection {
  path: string;
  source: WrittenSource;
  /** Where its held-out scores are read from, and what the file says of them. */
  heldOut?: { read: HeldOutPaths; written: HeldOutPaths };
}

/** Where a plan was read from. Its lock is found, and its mistakes are placed, through this. */
export class PlanOrigin {
  constructor(
    /** The plan's file, beside which its lock lies. */
    readonly file: string,
    /** The line of each of the plan's lists and mappings, for mistakes that only the data shows. */
    readonly lines: ReadonlyMap<object, string>,
    /** One for each input, in the plan's order. An input that is simulated has none. */
    readonly redirections: readonly (Redirection | undefined)[],
  ) {}

  /** The line of a list or a mapping, with the `name` of what it belongs to. */
  placeOf(part: object | undefined, name: string): string {
    const line = part && this.lines.get(part);
    return line ? `${line} (${name})` : name;
  }

  /** What the file says of the input that is read from `path`. A program may have moved it from `index`. */
  sourceOf(path: string, index: number): WrittenSource | undefined {
    const candidates = [this.redirections[index], ...this.redirections];
    return candidates.find((redirection) => redirection?.path === path)?.source;
  }

  /** What the file says of the held-out scores that are read from these paths. */
  writtenHeldOut(read: HeldOutPaths, index: number): HeldOutPaths {
    const candidates = [this.redirections[index], ...this.redirections];
    const match = candidates.find(
      (redirection) => JSON.stringify(redirection?.heldOut?.read) === JSON.stringify(read),
    );
    return match?.heldOut?.written ?? read;
  }

  /** An origin is no part of the plan, so a plan that is saved as JSON leaves it out. */
  toJSON(): undefined {
    return undefined;
  }
}

/** A structured clone of a plan keeps only the origin's fields, and so has no origin. */
export function originOf({ origin }: { origin?: PlanOrigin }): PlanOrigin | undefined {
  return origin instanceof PlanOrigin ? origin : undefined;
}

/**
 * A copy of a plan without its origin, or what a program's way of saving left of one: YAML writes
 * null, and a structured clone keeps the fields. Any other value stays, to be refused as an unknown key.
 */
export function withoutOrigin(plan: JsonObject): JsonObject {
  const { origin, ...rest } = plan;
  const isOrigin =
    origin === undefined || origin === null || (isObject(origin) && "redirections" in origin);
  return isOrigin ? rest : { ...plan };
}
