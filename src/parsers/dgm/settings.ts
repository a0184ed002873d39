import type { Warn } from "../../model/problems.js";
import { join, type Source } from "../../io/source.js";
import { decode } from "../../io/decode.js";
import type { Attempt } from "./attempts.js";

export const LOG_FILE = "dgm_outer.log";

export interface Settings {
  polyglot?: boolean;
  baseline?: string;
  parentRule?: string;
}

/** The run's arguments, which the log's first line prints as a Python dict. */
export async function readSettings(source: Source, folder: string, warn: Warn): Promise<Settings> {
  if (!source.list(folder).files.includes(LOG_FILE)) return {};
  let head = "";
  await source.read([join(folder, LOG_FILE)], async (path, bytes) => {
    for await (const text of decode(bytes, source.label(path), warn)) {
      head += text;
      if (head.includes("\n") || head.length > 1e5) break;
    }
  });
  const [line = ""] = head.split("\n", 1);
  const value = (key: string): string | undefined =>
    new RegExp(`'${key}': '?(\\w+)`).exec(line)?.[1]?.replace(/^None$/, "") || undefined;

  const polyglot = value("polyglot");
  const baseline = value("run_baseline");
  return {
    polyglot: polyglot === undefined ? undefined : polyglot === "True",
    baseline,
    parentRule: baseline === "no_darwin" ? "latest" : value("choose_selfimproves_method"),
  };
}

/** Whether every parent was the latest viable child, as in the no-archive baseline. */
export function isChain(attempts: readonly Attempt[], root: string): boolean {
  let latest = root;
  let links = 0;
  for (const { parent, child, generation } of attempts) {
    if (parent !== latest) return false;
    if (child !== undefined && generation.viable.has(child)) [latest, links] = [child, links + 1];
  }
  // Any rule makes a short chain by chance.
  return links >= 5;
}
