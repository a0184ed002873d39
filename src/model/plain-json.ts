import { quote } from "./text.js";

/** Exactly what reading the value's JSON back gives. A NaN would become null, so it stops the run. */
export function asPlainJson<Value>(value: Value): Value {
  const json = JSON.stringify(value, (key, item: unknown) => {
    if (typeof item !== "number" || Number.isFinite(item)) return item;
    throw new Error(`The result ${quote(key)} came out as ${item}.`);
  });
  return JSON.parse(json) as Value;
}

/** A copy of plain JSON, with one text replaced by another in each of its strings. */
export function withTextReplaced<Value>(value: Value, text: string, replacement: string): Value {
  const json = JSON.stringify(value, (_, item: unknown) =>
    typeof item === "string" ? item.replaceAll(text, () => replacement) : item,
  );
  return JSON.parse(json) as Value;
}
