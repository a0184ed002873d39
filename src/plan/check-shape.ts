// Checks a plan or a claims file against its schema, and tells the likeliest mistake.
import type * as z from "zod";
import { sumBy } from "../model/collections.js";
import { InputError } from "../model/problems.js";
import { quote, suggest } from "../model/text.js";
import type { KeyPath, Locate } from "./locate.js";

type Issue = z.core.$ZodIssue;

interface Checked {
  data: unknown;
  locate: Locate;
  /** What to call the data as a whole, such as "the plan". */
  name: string;
}

/** The caller goes on with the data itself, since zod's copy reorders keys and loses one called __proto__. */
export function checkShape<Schema extends z.ZodType>(
  schema: Schema,
  data: unknown,
  locate: Locate,
  name: string,
): asserts data is z.input<Schema> {
  const { error } = schema.safeParse(data);
  if (error) throw errorFor(error.issues, [], { data, locate, name });
}

function errorFor(issues: readonly Issue[], prefix: KeyPath, checked: Checked): InputError {
  // A misspelt key also leaves a required one missing, and the misspelling is the better clue.
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0]!;
  const path = [...prefix, ...issue.path];

  // A union with no message of its own takes the message of the form that was probably meant.
  if (issue.code === "invalid_union" && issue.message === "Invalid input") {
    const [nearest] = issue.errors.toSorted((a, b) => sumBy(a, distanceOf) - sumBy(b, distanceOf));
    if (nearest) return errorFor(nearest, path, checked);
  }
  if (issue.code === "unrecognized_keys") {
    const key = issue.keys[0]!;
    const place = checked.locate([...path, key]);
    return new InputError(place, `the key ${quote(key)} is unknown.`, issue.message);
  }

  const value = valueAt(checked.data, path);
  const key = path.findLast((step) => typeof step === "string") ?? checked.name;
  const problem = value === undefined ? "is missing" : `can't be ${JSON.stringify(value)}`;
  const isChoice = issue.code === "invalid_value" && typeof issue.values[0] === "string";
  const cure = isChoice ? suggest(String(value), issue.values.map(String)) : issue.message;
  return new InputError(checked.locate(path), `${key} ${problem}.`, cure);
}

/** How far an issue puts a value from one form of a union: a wrong type most, then each unknown key. */
function distanceOf(issue: Issue): number {
  if (issue.path.length > 0) return 0.01;
  if (issue.code === "unrecognized_keys") return issue.keys.length;
  return issue.code === "invalid_type" || issue.code === "invalid_union" ? 100 : 0;
}

function valueAt(data: unknown, path: KeyPath): unknown {
  return path.reduce((value, key) => (value as Record<PropertyKey, unknown>)?.[key], data);
}
