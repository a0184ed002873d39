import { spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";

const PROBE_FOLDER = join(import.meta.dirname, "../../probe");
const STAND_IN = join(import.meta.dirname, "stand_in");

/** Leaves a folder run-SEED in `out` for each seed. `settings` are those of simulated_run.py. */
export function simulateGepa(
  out: string,
  settings: object,
  { gepaFolder = STAND_IN, probeFolder = PROBE_FOLDER } = {},
) {
  const script = join(import.meta.dirname, "simulated_run.py");
  return spawnSync("python3", ["-B", script, out, JSON.stringify(settings)], {
    env: { ...process.env, PYTHONPATH: [probeFolder, gepaFolder].join(delimiter) },
    encoding: "utf8",
    maxBuffer: 1 << 30,
  });
}
