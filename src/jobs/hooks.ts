import type { Progress } from "../model/progress.js";

export interface Hooks {
  onProgress?: Progress;
}
