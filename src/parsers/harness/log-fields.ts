// A log is JSON of unknown shape, so each field is looked up with care.
import { isObject, type JsonObject } from "../../io/json.js";
import { InputError } from "../../model/problems.js";

/** The value at a path of keys, or undefined. */
export function valueAt(json: unknown, ...keys: string[]): unknown {
  return keys.reduce((value, key) => (isObject(value) ? value[key] : undefined), json);
}

export function numberAt(json: unknown, ...keys: string[]): number | undefined {
  const value = valueAt(json, ...keys);
  return typeof value === "number" ? value : undefined;
}

export function textAt(json: unknown, ...keys: string[]): string | undefined {
  const value = valueAt(json, ...keys);
  return typeof value === "string" ? value : undefined;
}

/** The object at a path of keys, or an empty one. */
export function objectAt(json: unknown, ...keys: string[]): JsonObject {
  const value = valueAt(json, ...keys);
  return isObject(value) ? value : {};
}

/** An id that the record must have, as text. */
export function idAt(record: unknown, key: string, place: string): string {
  const id = valueAt(record, key);
  if (typeof id === "string" || typeof id === "number") return String(id).normalize();
  throw malformed(place, key);
}

export function malformed(place: string, key: string): InputError {
  const problem = `"${key}" is missing or is not what this harness writes.`;
  return new InputError(place, problem, "Restore the log, or write its scores as a table.");
}

/** The list at a path of keys, or an empty one. */
export function listAt(json: unknown, ...keys: string[]): unknown[] {
  const value = valueAt(json, ...keys);
  return Array.isArray(value) ? value : [];
}

export function noTask(file: string, cure = "Run the evaluation again."): InputError {
  return new InputError(file, "the log holds no result of any task.", cure);
}
