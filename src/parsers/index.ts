import { autoresearch } from "./autoresearch/format.js";
import { capEvolve } from "./cap-evolve/format.js";
import { counts } from "./counts/format.js";
import { darwinianEvolver } from "./darwinian-evolver/format.js";
import { dgm } from "./dgm/format.js";
import type { Format } from "./format.js";
import { gepa } from "./gepa/format.js";
import { hgm } from "./hgm/format.js";
import { hyperagents } from "./hyperagents/format.js";
import { openevolve } from "./openevolve/format.js";
import { shinka } from "./shinka/format.js";
import { skillopt } from "./skillopt/format.js";
import { tables } from "./tables/format.js";

/** Every format, in the order in which `--format` shows them. */
export const FORMATS = [
  dgm,
  hgm,
  hyperagents,
  gepa,
  darwinianEvolver,
  capEvolve,
  skillopt,
  openevolve,
  shinka,
  tables,
  counts,
  autoresearch,
] as const satisfies Format[];
