/** The measures that are in the score's own unit, signed so that positive is better. */
export const SCORE_MEASURES = [
  "score",
  "score-change",
  "target-score-change",
  "cause-score-change",
] as const;

export function isScoreMeasure({ measure }: { measure: string }): boolean {
  return SCORE_MEASURES.some((name) => name === measure);
}
