import { defineConfig } from "vitest/config";
import type { Reporter, TestModule } from "vitest/node";

/**
 * These run under `npm run test:slow`, and all others under `npm test`, which must stay under two
 * minutes on two cores. Name a new slow file *.slow.test.ts.
 */
const SLOW = [
  "tests/**/*.slow.test.ts",

  // Many simulated studies, resamples or damaged files.
  "tests/analysis/experiment/power.test.ts",
  "tests/analysis/resampled.test.ts",
  "tests/calibration/*.test.ts",
  "tests/io/{fuzz,pickle}.test.ts",
  "tests/parsers/rows/runs.test.ts",
  "tests/simulate/*.test.ts",
  "tests/stats/resampling.test.ts",

  // Whole reports, with their figures.
  "tests/e2e/reports.test.ts",
  "tests/plan/claims/published.test.ts",
  "tests/plan/review/audit.test.ts",
  "tests/release/names.test.ts",
  "tests/report/{concurrent-figures,figures,report}.test.ts",

  // A browser, the type checker, many processes or large inputs.
  "tests/e2e/{browser,docs,limits,other-systems,real-data,schemas}.test.ts",
  "tests/library/browser-bundle.test.ts",
];

/** Says how many tests were skipped, and under FAIL_ON_SKIP fails the run for it. */
const skipReporter: Reporter = {
  onTestRunEnd(modules: readonly TestModule[]): void {
    const tests = modules.flatMap((module) => [...module.children.allTests()]);
    const count = (state: string): number =>
      tests.filter((test) => test.result().state === state).length;
    const skipped = count("skipped");
    console.log(`${count("passed")} passed, ${count("failed")} failed, ${skipped} skipped`);
    if (skipped === 0) return;
    console.log(
      "Some tests are skipped without ../shared/data, Chromium, R, or pdflatex and Poppler.",
    );
    if (process.env.FAIL_ON_SKIP) process.exitCode = 1;
  },
};

const IN_BOTH_SUITES = {
  setupFiles: ["tests/support/setup.ts"],
  // Loading the library takes longer than most files' tests, so a worker loads it only once.
  isolate: false,
  testTimeout: 120_000,
  hookTimeout: 120_000,
};

export default defineConfig({
  test: {
    projects: [
      { test: { ...IN_BOTH_SUITES, name: "fast", include: ["tests/**/*.test.ts"], exclude: SLOW } },
      { test: { ...IN_BOTH_SUITES, name: "slow", include: SLOW } },
    ],
    reporters: ["default", skipReporter],
    // The default leaves one core idle, which is half of a small machine.
    maxWorkers: "100%",
  },
});
