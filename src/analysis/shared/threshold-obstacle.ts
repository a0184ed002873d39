import type { Obstacle } from "./verdict.js";

/** Why a count of passes can't show that graded scores stayed the same. */
export function thresholdObstacle(gradedMeasure: string): Obstacle {
  return {
    because:
      "The scores are graded, and a count of passes misses any change that crosses no threshold.",
    remedy: `Use the measure ${gradedMeasure}.`,
  };
}
