import { decode } from "../../io/decode.js";
import { join, type Source } from "../../io/source.js";
import type { Warn } from "../../model/problems.js";
import { LOG_FILE } from "./dgm-files.js";

/** The log may be huge, so the search for the end of its first line gives up here. */
const LONGEST_FIRST_LINE = 100_000;

export interface RunArguments {
  polyglot?: boolean;
  baseline?: string;
  parentRule?: string;
}

/** The run's arguments, which the log's first line prints as a Python dict. */
export async function readRunArguments(
  source: Source,
  folder: string,
  warn: Warn,
): Promise<RunArguments> {
  if (!source.list(folder).files.includes(LOG_FILE)) return {};
  const line = await readFirstLine(source, join(folder, LOG_FILE), warn);
  const polyglot = argumentIn(line, "polyglot");
  const baseline = argumentIn(line, "run_baseline");
  const method = argumentIn(line, "choose_selfimproves_method");
  return {
    polyglot: polyglot === undefined ? undefined : polyglot === "True",
    baseline,
    parentRule: baseline === "no_darwin" ? "latest" : method,
  };
}

async function readFirstLine(source: Source, path: string, warn: Warn): Promise<string> {
  let head = "";
  await source.read([path], async (_, bytes) => {
    for await (const text of decode(bytes, source.label(path), warn)) {
      head += text;
      if (head.includes("\n") || head.length > LONGEST_FIRST_LINE) break;
    }
  });
  return head.split("\n", 1)[0]!;
}

function argumentIn(line: string, key: string): string | undefined {
  const value = new RegExp(`'${key}': '?(\\w+)`).exec(line)?.[1];
  return value === "None" ? undefined : value;
}
