// The library. Everything exported here is a promise to users, so the model stays private.
export type { Power } from "./analysis/power/compute.js";
export { analyze, inspect, loadPlan, runPlan, sensitivity } from "./jobs/analyze.js";
export { assign, power } from "./jobs/experiment.js";
export type { AssignOptions, PowerOptions } from "./jobs/experiment.js";
export { auditPlan, checkClaims, lockPlan } from "./jobs/review.js";
export type { AuditOptions, LockOptions, Locked } from "./jobs/review.js";
export { memory, streams } from "./jobs/streams.js";
export type { MemoryOptions, StreamsOptions } from "./jobs/streams.js";
export { exportTables, initPlan, loadResults, simulate, writeReport } from "./jobs/write.js";
export { InputError } from "./model/problems.js";
export type { ClaimsCheck } from "./review/claims/check.js";
export type { Audit } from "./review/audit.js";

export type { AttemptRecord } from "./engine/attempts.js";
export type { Directedness } from "./analysis/directedness/compute.js";
export type { NetChange } from "./analysis/net-change/compute.js";
export type { Spread } from "./analysis/spread/compute.js";
export type { AnalyzeOptions, Hooks } from "./jobs/analyze.js";
export type { ExportOptions, ReportOptions, Written } from "./jobs/write.js";
export type { InputOptions } from "./model/options.js";
export type { Warning } from "./model/problems.js";
export type { Draw } from "./model/run.js";
export type { Plan } from "./plan/plan.js";
export type { HypothesisResult } from "./analysis/hypotheses/compute.js";
export type { Inspection } from "./engine/inspection.js";
export type { PooledResult, Results, RunResult } from "./analysis/results.js";
export type { SimulateOptions } from "./simulate/presets.js";
