export const STATE_FILE = "gepa_state.bin";
export const RUN_LOG_FILE = "run_log.json";
export const ITERATIONS_FOLDER = "iterations";
/** Each folder of `iterations/` has one. */
export const META_FILE = "meta.json";
export const OUTPUTS_FOLDER = "generated_best_outputs_valset";
export const SEED_OUTPUT_FILE = "iter_0_prog_0.json";
/** Our probe writes this one. */
export const PROBE_FILE = "probe.csv";
