import { isObject } from "../io/json.js";
import { checkPlan } from "./check-plan.js";
import type { KeyPath, Locate } from "./locate.js";
import { takesNumber } from "./numeric-keys.js";
import { PlanOrigin, withoutOrigin } from "./origin.js";
import { planSchema } from "./plan-schema.js";
import { inputsOf, type Plan } from "./plan.js";
import { redirected } from "./redirect.js";
import { pathFrom, parseYaml } from "./yaml.js";

/** Parses a plan in YAML or JSON. Its input paths come back relative to the working folder. */
export function parsePlan(text: string, file: string): Plan {
  const { data: parsed, locate } = parseYaml(text, file, (keys) => takesNumber(planSchema, keys));
  const data: unknown = isObject(parsed) ? withoutOrigin(parsed) : parsed;
  checkPlan(data, locate);
  const origin = new PlanOrigin(file, new Map(linesOf(data, [], locate)), []);
  const paths = inputsOf(data).map((input) =>
    "path" in input ? pathFrom(file, input.path) : undefined,
  );
  return redirected({ ...data, origin }, paths, (path) => pathFrom(file, path));
}

/** A part of a plan and each list and mapping inside it, with the line where it stands. */
function* linesOf(part: object, path: KeyPath, locate: Locate): Generator<[object, string]> {
  yield [part, locate(path)];
  for (const [key, value] of Object.entries(part as Record<string, unknown>)) {
    if (typeof value !== "object" || value === null) continue;
    yield* linesOf(value, [...path, Array.isArray(part) ? Number(key) : key], locate);
  }
}
