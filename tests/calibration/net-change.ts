import type { Scenario } from "./judge.js";

export const NET_CHANGE: Scenario[] = [];
