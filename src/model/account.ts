/** What became of the records of one kind, such as attempts or samples. */
export interface RecordCount {
  /** In the plural. */
  kind: string;
  found: number;
  used: number;
  /** The rest, by the reason. */
  leftOut: Record<string, number>;
}

/** A total, a mean or a best that a log states, where its records give another. */
export interface TotalDifference {
  what: string;
  stated: number | string;
  read: number | string;
}

/** What became of every record of one log, and whether its own totals agree with them. */
export interface Account {
  /** The log's file or folder. */
  place: string;
  records: RecordCount[];
  /** How many of the log's own totals were compared with its records. */
  totalsChecked: number;
  differences: TotalDifference[];
}
