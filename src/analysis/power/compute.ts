export { contrastPower } from "./contrast-power.js";
export { directednessPower } from "./directedness-power.js";
export type { Question } from "./request.js";
export type { Power } from "./study-size.js";
