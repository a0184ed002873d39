/** The totals of one evaluation harness's log. If it has several scorings, they are those of the first. */
export interface LogSummary {
  file: string;
  harness: string;
  /** The agent whose log it is, by the agents table. */
  agent?: string;
  /** What the log itself calls its agent or model. */
  model?: string;
  metric?: string;
  scorings?: string[];
  /** Shows the user what the log's task ids look like. */
  firstTask?: string;
  tasks: number;
  /** The number of scores, with each repeat counted. */
  outcomes: number;
  /** The number of scores of 1 or more. */
  passed: number;
  mean?: number;
  errored: number;
  unscored: number;
  /** The log's own totals, where it has any. */
  stated?: { passed?: number; mean?: number };
}
