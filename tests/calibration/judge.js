// What the scenarios share: running the real analyses on simulated runs, and judging an answer.
import { WarningLog } from "../../dist/model/warning-log.js";
import { resultsOf } from "../../dist/jobs/execute.js";
import { Dataset } from "../../dist/engine/dataset.js";

export const HEADER = { name: "r", format: "tables", simulated: false, repeatsOrdered: true };

export function analyse(run, plan, seed, input = {}) {
  const data = { runs: [{ run, input }] };
  return resultsOf(new Dataset(data, { seed, resamples: 999, ...plan }, new WarningLog()));
}

/** "warned" if the results carry one of these warnings, with `about` in its message. */
export const standing = ({ warnings }, codes, about = "") =>
  warnings.some(({ code, message }) => codes.includes(code) && message.includes(about))
    ? "warned"
    : "valid";

export const TOO_NARROW = ["few-units", "constant-resamples"];

export const rejects = (method, p, standing = "valid") => ({
  method,
  kind: "test",
  hit: p === undefined ? null : p <= 0.05,
  standing,
});

export const covers = (method, interval, truth, standing = "valid") => ({
  method,
  kind: "interval",
  hit: interval ? interval[0] <= truth + 1e-9 && truth - 1e-9 <= (interval[1] ?? Infinity) : null,
  standing,
});

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
export const average = (values) => values.reduce((a, b) => a + b, 0) / values.length;
export const withOdds = (rate, factor) => (rate * factor) / (1 - rate + rate * factor);
