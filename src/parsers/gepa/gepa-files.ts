export const STATE_FILE = "gepa_state.bin";
export const RUN_LOG_FILE = "run_log.json";
export const ITERATIONS_FOLDER = "iterations";
