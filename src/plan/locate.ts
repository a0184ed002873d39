/** The keys and indexes that lead to a value of a plan or a claims file. */
export type KeyPath = readonly PropertyKey[];

/** Says where a key stands, for a message. */
export type Locate = (path: KeyPath) => string;
