import { assignment } from "./assignment/define.js";
import { cells } from "./cells/define.js";
import { directedness } from "./directedness/define.js";
import { gain } from "./gain/define.js";
import { growth } from "./growth/define.js";
import { loops } from "./loops/define.js";
import { memory } from "./memory/define.js";
import { modes } from "./modes/define.js";
import { netChange } from "./net-change/define.js";
import { neutralized } from "./neutralized/define.js";
import { paired } from "./paired/define.js";
import { selection } from "./selection/define.js";
import { sensitivity } from "./sensitivity/define.js";
import { spread } from "./spread/define.js";
import { streams } from "./streams/define.js";

/** Every kind of analysis that a plan can ask for. */
export const ANALYSES = [
  directedness,
  spread,
  netChange,
  gain,
  cells,
  paired,
  neutralized,
  loops,
  modes,
  sensitivity,
  streams,
  memory,
  assignment,
  growth,
  selection,
];
