// Prompts and code. They are kept apart from a run, so that no analysis, report or lock holds them.

/** What a log holds of one agent's text. */
export type AgentText =
  /** The whole agent, by the names of its parts. */
  | { components: ReadonlyMap<string, string> }
  /** The edit that made it. */
  | { patch: string }
  /** Why there is none. */
  | { reason: string };

/** By agent. */
export type AgentTexts = ReadonlyMap<string, AgentText>;
