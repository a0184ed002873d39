import { isObject, readJsonIfWhole, type JsonObject } from "../../io/json.js";
import type { Source } from "../../io/source.js";
import type { Warn } from "../../model/problems.js";

/** Visits each file's object, or undefined where a crash left it empty, cut off or `null`. */
export function readObjects(
  source: Source,
  paths: readonly string[],
  warn: Warn,
  visit: (object: JsonObject | undefined, path: string) => void,
): Promise<void> {
  return readJsonIfWhole(source, paths, warn, (json, path) => {
    visit(isObject(json) ? json : undefined, path);
  });
}
