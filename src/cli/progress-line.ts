import type { Progress } from "../model/progress.js";

const CELLS = 24;
const QUIET_MILLISECONDS = 300;
const BETWEEN_DRAWS = 80;

/** A bar on one line, which appears once a job has taken a while and is wiped when its step ends. */
export function progressBar(write: (text: string) => void, now: () => number): Progress {
  let nextDraw = now() + QUIET_MILLISECONDS;
  let width = 0;
  return (step, done, total) => {
    if (done >= total && width > 0) {
      write(`\r${" ".repeat(width)}\r`);
      width = 0;
    }
    if (done >= total || now() < nextDraw) return;
    nextDraw = now() + BETWEEN_DRAWS;
    const bar = "#".repeat(Math.floor((CELLS * done) / total)).padEnd(CELLS, "-");
    const line = `${step} [${bar}] ${Math.floor((100 * done) / total)}%`;
    write(`\r${line.padEnd(width)}`);
    width = Math.max(width, line.length);
  };
}

/** A pipe or a log file gets no bar. */
export const onProgress: Progress = process.stderr.isTTY
  ? progressBar((text) => process.stderr.write(text), Date.now)
  : () => {};
