/** What the log of a run with minibatches says beyond the facts that its counts carry. */
export interface ScreenRecord {
  /** How many tasks the run has, shown ones included. */
  tasks: number;
  /** The score at which a task passes. */
  passAt: number;
}
