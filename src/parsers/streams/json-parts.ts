// A log that is many small JSON files, of which a killed writer may have left one broken.
import { readText } from "../../io/decode.js";
import { notJson, parseJson } from "../../io/json.js";
import type { Source } from "../../io/source.js";
import { InputError, type Warn } from "../../model/problems.js";
import { compareText } from "../../model/text.js";

/**
 * What `convert` makes of each file, by its path. A broken file is left out with a warning, and is
 * refused only if all are broken.
 */
export async function readJsonParts<Part>(
  source: Source,
  paths: readonly string[],
  warn: Warn,
  convert: (json: unknown, file: string) => Part,
): Promise<Map<string, Part>> {
  const parts = new Map<string, Part>();
  const errors: InputError[] = [];
  await source.read(paths, async (path, bytes) => {
    const file = source.label(path);
    try {
      const text = await readText(bytes, file, warn);
      const json = parseJson(text, file);
      if (json === undefined) throw notJson(text, file);
      parts.set(path, convert(json, file));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      errors.push(error);
    }
  });

  const [first] = errors.sort((a, b) => compareText(a.message, b.message));
  if (first && parts.size === 0) throw first;
  for (const { message } of errors) {
    warn(
      "incomplete-record",
      "This file could not be read, and the rest of its folder was.",
      message.replace(/\.$/, ""),
    );
  }
  return parts;
}
