import { Ajv } from "ajv";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Results } from "../analysis/results.js";
import { isObject, notJson, parseJson } from "../io/json.js";
import { InputError } from "../model/problems.js";
import { readTextFile } from "./text-file.js";

/** A report folder's results.json, or the file itself. */
function resultsFile(path: string): string {
  return existsSync(path) && statSync(path).isDirectory() ? join(path, "results.json") : path;
}

/** Reads stored results, and checks them against the published schema. */
export async function readResults(path: string): Promise<Results> {
  const file = resultsFile(path);
  const text = await readTextFile(file);
  const json = parseJson(text, file);
  if (json === undefined) throw notJson(text, file);
  if (isObject(json) && typeof json.schemaVersion === "number" && json.schemaVersion > 1) {
    throw new InputError(
      file,
      `these results are in version ${json.schemaVersion}, and this release reads version 1.`,
      "Upgrade directedness.",
    );
  }
  const schema = JSON.parse(
    readFileSync(new URL("../../schemas/results.schema.json", import.meta.url), "utf8"),
  ) as object;
  const validate = new Ajv({ strict: false }).compile<Results>(schema);
  if (validate(json)) return json;
  const deepest = validate.errors!.reduce((a, b) =>
    b.instancePath.length > a.instancePath.length ? b : a,
  );
  throw new InputError(
    `${file}${deepest.instancePath && `, at ${deepest.instancePath}`}`,
    `it ${deepest.message}.`,
    "Give a results.json as the tool wrote it.",
  );
}
