// How a value inside the results is named and reached.
import { isObject, type JsonObject } from "../io/json.js";

/** One step on the way to a value: an object or a list, and the key that is taken from it. */
export interface Step {
  owner: JsonObject | unknown[];
  key: string;
}

const NAMING_KEYS = [
  "id",
  "run",
  "mode",
  "cause",
  "split",
  "method",
  "system",
  "order",
  "group",
  "scoring",
  "child",
  "source",
];

/** What picks an item out of its list: its id, its run, its group's levels and so on. */
export function namesOf(item: unknown): string[] {
  if (!isObject(item)) return [];
  const values = NAMING_KEYS.flatMap((key) =>
    isObject(item[key]) ? Object.values(item[key]) : [item[key]],
  );
  return values.filter((value) => typeof value === "string");
}
