import { quote } from "./text.js";

/** Exactly what reading the value's JSON back gives. A NaN would become null, so it stops the run. */
export function asPlainJson<Value>(value: Value): Value {
  const json = JSON.stringify(value, (key, item: unknown) => {
    if (typeof item !== "number" || Number.isFinite(item)) return item;
    throw new Error(`The result ${quote(key)} came out as ${item}.`);
  });
  return JSON.parse(json) as Value;
}
