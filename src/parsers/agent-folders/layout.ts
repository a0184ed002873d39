// DGM, HGM and MGM keep each agent in a folder of its own, and lay those folders out alike.
// This folder is no format: it holds what their readers share.

/** The id, and so the folder, of the agent that a run starts from. */
export const SEED_AGENT = "initial";

export const METADATA_FILE = "metadata.json";

// The kinds of record that an account of such a run counts.
export const ATTEMPTS = "attempts";
export const AGENT_FOLDERS = "agent folders";
export const EVALUATIONS = "evaluations";
