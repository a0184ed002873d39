import type { Alternative } from "../../stats/sign-flip.js";

/** It has either `sd` or `baseRate`. */
export interface ContrastDesign {
  /** For units whose contrast is normal. */
  sd?: number;
  /** For units that are one child a side, which repairs its target or doesn't. */
  baseRate?: number;
  alternative: Alternative;
  simulations: number;
  seed: number;
}
