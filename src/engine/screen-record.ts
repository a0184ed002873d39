/** What a run's log shows of its screen, beyond the facts that its counts carry. */
export interface ScreenRecord {
  /** Selected proposals that made a child, and those of them that were evaluated in full. */
  proposals: number;
  evaluated: number;
}
