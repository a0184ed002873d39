// What results record of the plan, the data and the lock that they came from.

/** As the lock first had it; as an amendment left it; or neither. */
export type Status = "pre-specified" | "amended" | "exploratory";

/** Every choice of a plan, with the defaults spelt out and one spelling for each. */
export type CanonicalPlan = Record<string, unknown>;

/** The files that were read of one input. Moving it, or packing it, changes nothing here. */
export interface InputHash {
  /** As the plan writes it, or "simulate" where a path was given in place of that. */
  input: string;
  /** Of the lines that `sha256sum` would print for the files, in order of path. */
  sha256: string;
  fileCount: number;
  /** Absent for more than 1,000. */
  files?: { path: string; sha256: string }[];
}

/** Where a plan's results came from. The seed and the tool's versions are in `options` and `tool`. */
export interface Provenance {
  planHash: string;
  plan: CanonicalPlan;
  inputs: InputHash[];
  node: string;
  /** Absent without a sound lock. */
  lock?: {
    /** The hash of the lock's last version. */
    hash: string;
    /** Whether the first version recorded any data. */
    dataExisted: boolean;
    amendments: Amendment[];
  };
}

export interface Amendment {
  date: string;
  /** In the author's words. */
  reason: string;
  /** What the lock shows to have changed. Release 0.1.0 didn't record it. */
  changes?: { what: string; before?: string; after?: string }[];
}

/** A provenance, with the status that it gives each analysis and hypothesis. */
export interface Registration {
  provenance: Provenance;
  statusOf: (id: string) => Status;
}
