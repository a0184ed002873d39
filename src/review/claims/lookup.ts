// Finds the value that a claim names in a rerun's results.
import type { Results } from "../../analysis/results.js";
import { isObject, type JsonObject } from "../../io/json.js";
import { InputError } from "../../model/problems.js";
import { quote, splitAtCommas, suggest } from "../../model/text.js";
import type { Interval } from "../../stats/conventions.js";
import { faultAt } from "../corrections/known-faults.js";
import { NO_TRAITS } from "../corrections/run-traits.js";
import { FIRST_RELEASE } from "../first-release.js";
import { monteCarloSlack } from "../monte-carlo-slack.js";
import { namesOf, type Step } from "../result-paths.js";
import { siteOf } from "../result-site.js";

/** A selector in brackets, or a key. */
const PATH_PART = /\[([^\]]*)\]|([^.[]+)/g;

/** The keys whose values are read against alpha. */
export const P_KEYS: readonly string[] = ["p", "pAdjusted", "atMost"];

export interface Found {
  /** An unbounded end of an interval is infinite. */
  value: number;
  /** The value, widened by its Monte Carlo error. */
  withSlack: Interval;
  /** Where the conclusion changes: alpha for a p, and otherwise zero. */
  line: { at: number; name: string };
  /** Where the first release gave a wrong value here: why. */
  correction?: string;
}

type Refuse = (problem: string, cure: string) => never;

/** The value at a path such as `runs[swe_dgm].directedness.p`, or the reason that the rerun has none. */
export function lookUpResult(results: Results, path: string, place: string): Found | string {
  const refuse: Refuse = (problem, cure) => {
    throw new InputError(place, `in ${quote(path)}, ${problem}.`, cure);
  };
  const steps: Step[] = [];
  let value: unknown = results;
  for (const [, selector, key = ""] of path.matchAll(PATH_PART)) {
    if (selector !== undefined && Array.isArray(value)) {
      const index = selectedIndex(value, selector, refuse);
      if (index === undefined) return `The rerun holds no ${quote(selector)}.`;
      steps.push({ owner: value, key: String(index) });
      value = value[index];
    } else if (selector === undefined && isObject(value)) {
      if (!Object.hasOwn(value, key)) return reasonForAbsence(value, key, refuse);
      steps.push({ owner: value, key });
      value = value[key];
    } else {
      refuse(
        `${quote(selector ?? key)} follows what has no such part`,
        "Look the path up in results.json.",
      );
    }
  }
  if (value !== null && typeof value !== "number") {
    return refuse(
      "the end is no number",
      "Go on to one of its keys, or to [0] or [1] of an interval.",
    );
  }
  return {
    ...surroundingsOf(value, steps, results),
    correction: faultAt(siteOf(steps, results), FIRST_RELEASE, NO_TRAITS)?.reason,
  };
}

/** What picks an item out of its list: its names or, where they can't, its position. */
export function selectorOf(list: readonly unknown[], index: number): string {
  const names = namesOf(list[index]);
  const canBeWritten = names.every((name) => /^[^\s,\]#]([^,\]]*[^\s,\]])?$/.test(name));
  const isUnique = itemsNamed(list, names).length === 1;
  return names.length > 0 && canBeWritten && isUnique ? names.join(", ") : `#${index}`;
}

function itemsNamed(list: readonly unknown[], names: readonly string[]): number[] {
  return [...list.keys()].filter((index) =>
    names.every((name) => namesOf(list[index]).includes(name)),
  );
}

/** A selector lists names of the item. It is an index after `#`, or in a list whose items have no names. */
function selectedIndex(list: unknown[], selector: string, refuse: Refuse): number | undefined {
  if (/^\d+$/.test(selector) && list.every((item) => namesOf(item).length === 0)) {
    return Number(selector) < list.length ? Number(selector) : undefined;
  }
  const wanted = splitAtCommas(selector);
  const matches = itemsNamed(list, wanted);
  if (matches.length === 0 && /^#\d+$/.test(selector)) {
    const index = Number(selector.slice(1));
    return index < list.length ? index : undefined;
  }
  if (matches.length > 1) {
    refuse(
      `${matches.length} items fit [${selector}]`,
      `Add what tells them apart, as in [${namesOf(list[matches[0]!]).join(", ")}].`,
    );
  }
  return matches[0];
}

/** A key that is absent for no stated reason is a mistake in the claim. */
function reasonForAbsence(result: JsonObject, key: string, refuse: Refuse): string {
  const reason = result.reason ?? (isObject(result.absent) ? result.absent[key] : undefined);
  if (typeof reason === "string") return reason;
  return refuse(`there is no key ${quote(key)}`, suggest(key, Object.keys(result)));
}

function surroundingsOf(value: number | null, steps: readonly Step[], results: Results): Found {
  const { key } = steps.at(-1)!;
  const zero = { at: 0, name: "zero" };
  if (value === null) {
    // Null is an unbounded end of an interval.
    const end = key === "0" ? -Infinity : Infinity;
    return { value: end, withSlack: [end, end], line: zero };
  }
  const slack = monteCarloSlack(steps, results);
  if (!P_KEYS.includes(key))
    return { value, withSlack: [value - slack, value + slack], line: zero };
  const { alpha } = results.options;
  return {
    value,
    withSlack: [Math.max(0, value - slack), Math.min(1, value + slack)],
    line: { at: alpha, name: `alpha (${alpha})` },
  };
}
