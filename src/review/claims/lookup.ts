import { InputError } from "../../model/problems.js";
import { quote, suggest } from "../../model/text.js";
import { isObject } from "../../io/json.js";
import type { Interval } from "../../stats/conventions.js";
import type { Results } from "../../analysis/results.js";
import { monteCarloSlack, namesOf, type Step } from "../values.js";

/** A rerun's value at a path such as `runs[swe_dgm].directedness.p`, widened by its Monte Carlo error; or why it has none. */
export function lookUpResult(results: Results, path: string, place: string): Interval | string {
  const refuse = (problem: string, cure: string): never => {
    throw new InputError(place, `in ${quote(path)}, ${problem}.`, cure);
  };
  const steps: Step[] = [];
  let value: unknown = results;
  for (const [, selector, key = ""] of path.matchAll(/\[([^\]]*)\]|([^.[]+)/g)) {
    if (selector !== undefined && Array.isArray(value)) {
      const wanted = selector.split(",").map((own) => own.trim());
      const isIndex = /^\d+$/.test(selector) && value.every((item) => namesOf(item).length === 0);
      const matches = [...value.entries()].filter(([i, item]) =>
        isIndex ? i === Number(selector) : wanted.every((own) => namesOf(item).includes(own)),
      );
      if (matches.length > 1)
        refuse(
          `${matches.length} items fit [${selector}]`,
          `Add what tells them apart, as in [${namesOf(matches[0]![1]).join(", ")}].`,
        );
      if (!matches[0]) return `The rerun holds no ${quote(selector)}.`;
      steps.push([value, String(matches[0][0])]);
      value = matches[0][1];
    } else if (selector === undefined && isObject(value)) {
      if (!Object.hasOwn(value, key)) {
        const reason = value.reason ?? (isObject(value.absent) ? value.absent[key] : undefined);
        return typeof reason === "string"
          ? reason
          : refuse(`there is no key ${quote(key)}`, suggest(key, Object.keys(value)));
      }
      steps.push([value, key]);
      value = value[key];
    } else
      refuse(
        `${quote(selector ?? key)} follows what has no such part`,
        "Look the path up in results.json.",
      );
  }
  const last = steps.at(-1)?.[1];
  if (value === null) return last === "0" ? [-Infinity, -Infinity] : [Infinity, Infinity];
  if (typeof value !== "number")
    return refuse(
      "the end is no number",
      "Go on to one of its keys, or to [0] or [1] of an interval.",
    );
  const slack = monteCarloSlack(steps, results.options.resamples);
  return last === "p" || last === "pAdjusted"
    ? [Math.max(0, value - slack), Math.min(1, value + slack)]
    : [value - slack, value + slack];
}
