import { autoresearch } from "./autoresearch/format.js";
import { counts } from "./counts/format.js";
import { dgm } from "./dgm/format.js";
import type { Format } from "./format.js";
import { gepa } from "./gepa/format.js";
import { hgm } from "./hgm/format.js";
import { hyperagents } from "./hyperagents/format.js";
import { skillopt } from "./skillopt/format.js";
import { tables } from "./tables/format.js";

/** Every format, in the order in which `--format` shows them. */
export const FORMATS = [
  dgm,
  hgm,
  hyperagents,
  gepa,
  skillopt,
  tables,
  counts,
  autoresearch,
] as const satisfies Format[];
