import { isObject, readJsonIfWhole } from "../../io/json.js";
import { join, type Source } from "../../io/source.js";
import { InputError, type Warn } from "../../model/problems.js";
import { toMetadata, type AgentMetadata } from "./agent-metadata.js";
import { METADATA_FILE, SEED_AGENT } from "./layout.js";

/** The agents' folders in one run. Each is named by its agent's id. */
export class AgentFolders {
  /** The metadata loaded so far, by agent. */
  readonly metadata = new Map<string, AgentMetadata>();
  /** Every folder in the run's, whether or not it is an agent's. */
  readonly names: ReadonlySet<string>;
  /** The agents whose file holds only `{}`, as an attempt that failed early leaves it. */
  private readonly blank = new Set<string>();

  constructor(
    readonly source: Source,
    readonly runFolder: string,
    private readonly warn: Warn,
  ) {
    this.names = new Set(source.list(runFolder).folders);
  }

  /** Loads the metadata of those of these agents that have a whole file with something in it. */
  async load(agents: Iterable<string>): Promise<void> {
    const wanted = [...new Set(agents)].filter((id) => !this.metadata.has(id) && this.hasFile(id));
    const agentAt = new Map(wanted.map((id) => [this.pathOf(id), id]));
    await readJsonIfWhole(this.source, [...agentAt.keys()], this.warn, (json, path) => {
      const agent = agentAt.get(path)!;
      if (!isObject(json)) return;
      if (Object.keys(json).length === 0) this.blank.add(agent);
      else this.metadata.set(agent, toMetadata(json, this.labelOf(agent)));
    });
  }

  /** Refuses a run whose seed, once loaded, has no outcomes. */
  checkSeed(): void {
    if (this.metadata.get(SEED_AGENT)?.first) return;
    const problem = this.metadata.has(SEED_AGENT)
      ? "has no overall_performance"
      : this.whyUnread(SEED_AGENT);
    throw new InputError(
      this.labelOf(SEED_AGENT),
      `the first agent's file ${problem}, and its children can't be compared without it.`,
      "Restore it from the run, or from the DGM checkout that started the run.",
    );
  }

  /** The folders that are an agent's by their name or their file, read or not. */
  agentNames(): string[] {
    return [...this.names].filter((name) => looksLikeAttempt(name) || this.hasFile(name));
  }

  /** How to name an agent's metadata file to the user. */
  labelOf(agent: string): string {
    return this.source.label(this.pathOf(agent));
  }

  hasFile(agent: string): boolean {
    if (!this.names.has(agent)) return false;
    return this.source.list(join(this.runFolder, agent)).files.includes(METADATA_FILE);
  }

  /** Completes "its file …" for an agent that could not be loaded. */
  whyUnread(agent: string): string {
    if (this.blank.has(agent)) return "is empty";
    return this.hasFile(agent) ? "is cut off or is not JSON" : "is missing";
  }

  private pathOf(agent: string): string {
    return join(this.runFolder, agent, METADATA_FILE);
  }
}

/** An attempt's folder is named by the time at which it began, as in 20250514_093012_481516. */
export function looksLikeAttempt(folderName: string): boolean {
  return /^\d{8}_\d{6}/.test(folderName);
}
