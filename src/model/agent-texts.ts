// Prompts and code. They are kept apart from a run, so that no analysis or lock holds them, and
// results hold them only on request.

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

/** Has one of its keys. */
export interface Edit {
  /** The child's patch, as the log has it. */
  patch?: string;
  components?: ComponentEdit[];
  /** Why the text is not given. */
  reason?: string;
}

export interface ComponentEdit {
  name: string;
  /** The parent's text and the child's. One is absent if the edit added or removed the component. */
  before?: string;
  after?: string;
  /** Sentence by sentence, without blank lines. */
  diff: DiffLine[];
}

export interface DiffLine {
  change: "same" | "removed" | "added" | "reworded";
  /** A reworded sentence marks its words as [-removed-] and {+added+}. */
  text: string;
}

/** The edits of one run. */
export interface RunEdits {
  run: string;
  /** One for each child and each of its parents. Empty where the input holds no text. */
  edits: { parent: string; child: string; edit: Edit }[];
  /** What went wrong in reading the texts. */
  problems: string[];
}
