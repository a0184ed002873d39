import { Ajv } from "ajv";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Results } from "../analysis/results.js";
import { isObject, notJson, parseJson } from "../io/json.js";
import { InputError } from "../model/problems.js";
import { isFolder } from "./plain-files.js";
import { RESULTS_FILE } from "./stored-report.js";
import { readTextFile } from "./text-file.js";

/** Reads a results.json, or a report folder's, and checks it against the published schema. */
export async function readResults(path: string): Promise<Results> {
  const file = isFolder(path) ? join(path, RESULTS_FILE) : path;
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
