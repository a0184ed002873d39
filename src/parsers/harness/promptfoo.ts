import type { Evaluation, JsonHarness } from "./harness-log.js";
import { idAt, malformed, numberAt, valueAt } from "./log-fields.js";

/** The `failureReason` of a test that errored, rather than failed an assertion. */
const ERROR_REASON = 2;

/** Each pair of prompt and provider has a `promptIdx`, and is chosen as a metric is. */
export const promptfoo: JsonHarness = (json, file) => {
  const results = valueAt(json, "results", "results");
  if (!Array.isArray(results)) return undefined;
  const evaluations = results.map((result, index) =>
    toEvaluation(result, `${file}, result ${index + 1}`),
  );
  // The stated total is over all prompts.
  const hasOnePrompt = new Set(results.map((result) => valueAt(result, "promptIdx"))).size === 1;
  const passed = hasOnePrompt ? numberAt(json, "results", "stats", "successes") : undefined;
  return { file, harness: "promptfoo", evaluations, stated: () => ({ passed }) };
};

function toEvaluation(result: unknown, place: string): Evaluation {
  const success = valueAt(result, "success");
  if (typeof success !== "boolean") throw malformed(place, "success");
  return {
    task: idAt(result, "testIdx", place),
    scores: new Map([[`prompt-${idAt(result, "promptIdx", place)}`, Number(success)]]),
    errored: valueAt(result, "failureReason") === ERROR_REASON,
    exclusive: true,
  };
}
