import { expect, test } from "vitest";
import { WarningLog } from "../../src/model/warning-log.js";

const MESSAGE = "Some evaluations errored.";

test("runs that give one message share a warning, each with its detail", () => {
  const log = new WarningLog();
  log.about("a")("errored-tasks", MESSAGE, "53");
  log.about("b")("errored-tasks", MESSAGE);
  log.about("c")("errored-tasks", MESSAGE, "28");
  expect(log.list()).toEqual([
    {
      code: "errored-tasks",
      message: `a (53), b and c (28): ${MESSAGE}`,
      runs: ["a", "b", "c"],
      details: [
        { run: "a", text: "53" },
        { run: "c", text: "28" },
      ],
    },
  ]);
});

test("another message or another code is another warning", () => {
  const log = new WarningLog();
  log.general("errored-tasks", MESSAGE);
  log.general("errored-tasks", "Something else.");
  log.general("unused-file", MESSAGE);
  expect(log.list().map(({ message }) => message)).toEqual([MESSAGE, "Something else.", MESSAGE]);
});

test("files, groups and several details of one run", () => {
  const log = new WarningLog();
  for (const detail of ["t1, t2", "t3", "t3", "t4", "t5", "t6"]) {
    log.about("a")("unknown-target", "Runs.", detail);
  }
  log.within("planted, instance")("few-units", "Groups.", "3");
  log.pooled("few-units", "Groups.");
  log.general("unused-file", "Files.", "x.csv");
  log.general("unused-file", "Files.", "y.csv");
  const [runs, groups, files] = log.list();
  expect(runs!.message).toBe("a (t1, t2; t3; t4; 2 more): Runs.");
  expect(runs!.details).toHaveLength(5);
  expect(groups).toEqual({
    code: "few-units",
    message: "[planted, instance] (3) and pooled: Groups.",
    groups: ["planted, instance", "pooled"],
    details: [{ group: "planted, instance", text: "3" }],
  });
  expect(files!.message).toBe("x.csv and y.csv: Files.");
  expect(files!.details).toEqual([{ text: "x.csv" }, { text: "y.csv" }]);
});

test.each([3, 70])("300 runs with details of %i characters stay a few lines", (length) => {
  const log = new WarningLog();
  for (let run = 0; run < 300; run++) {
    for (const letter of "abcd") {
      log.about(`run${run}`)("errored-tasks", MESSAGE, letter.repeat(length));
    }
  }
  const [warning, ...others] = log.list();
  expect(others).toEqual([]);
  expect(warning!.message).toMatch(/ and 29\d more: Some/);
  expect(warning!.message.length).toBeLessThan(300);
  expect(warning!.runs).toHaveLength(300);
  expect(warning!.details).toHaveLength(1200);
});
