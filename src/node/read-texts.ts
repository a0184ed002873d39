import type { AgentTexts } from "../model/agent-texts.js";
import { InputError, type Warn } from "../model/problems.js";
import type { RunSite } from "../parsers/discover.js";
import { diskNoting } from "./disk.js";
import { ShortPaths } from "./short-paths.js";
import { withInput } from "./walkable-source.js";

/** Opens a run's files again for some agents' texts. A file that can't be read costs only those. */
export async function readTexts(
  { path, at, format }: RunSite,
  agents: readonly string[],
  warn: Warn,
): Promise<AgentTexts> {
  if (!format.readTexts) return new Map();
  const paths = new ShortPaths();
  paths.add(path);
  const warnBriefly: Warn = (code, message, detail) => {
    warn(code, paths.shorten(message), detail && paths.shorten(detail));
  };
  const wants = (file: string): boolean => format.wants?.(file) ?? false;
  try {
    return await withInput(path, { wants }, ({ source }) =>
      format.readTexts!(at, source, agents, warnBriefly, diskNoting(paths)),
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return new Map(agents.map((agent) => [agent, { reason: paths.shorten(error.message) }]));
  }
}
