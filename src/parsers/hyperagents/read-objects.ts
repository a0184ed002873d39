import { readText } from "../../io/decode.js";
import { isObject, parseJson, type JsonObject } from "../../io/json.js";
import type { Source } from "../../io/source.js";
import type { Warn } from "../../model/problems.js";

/** Visits each file's object, or undefined where a crash left it empty, cut off or `null`. */
export function readObjects(
  source: Source,
  paths: readonly string[],
  warn: Warn,
  visit: (object: JsonObject | undefined, path: string) => void,
): Promise<void> {
  return source.read(paths, async (path, bytes) => {
    const label = source.label(path);
    const json = parseJson(await readText(bytes, label, warn), label);
    visit(isObject(json) ? json : undefined, path);
  });
}
