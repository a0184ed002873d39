import { spawnSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { analyze, exportTables, writeReport } from "../../src/index.js";
import { withoutInterrupts } from "../../src/node/signals.js";
import { folder, freshPath, readTree, ROOT } from "../support/files.js";
import { STUDY } from "../support/tables.js";

const SIGNALS = ["SIGINT", "SIGTERM"];

test("the library adds no signal listener, even for a moment", async () => {
  const listenedTo: string[] = [];
  const record = (event: string | symbol) => listenedTo.push(String(event));
  process.on("newListener", record);
  onTestFinished(() => void process.off("newListener", record));

  const input = folder(STUDY);
  await exportTables(input, freshPath());
  await writeReport(await analyze(input, { resamples: 100 }), freshPath());
  expect(listenedTo.filter((event) => event.startsWith("SIG"))).toEqual([]);
});

/** In a process of its own, writes a folder and sends itself a signal halfway through a file. */
function interruptWrite(out: string, signal: string) {
  const script = `
    import { withoutInterrupts } from "./src/node/signals.ts";
    import { writeFolder } from "./src/node/write-folder.ts";
    const [out, signal] = process.argv.slice(1);
    function* halves() {
      yield "first half, ";
      process.kill(process.pid, signal);
      yield "second half";
    }
    writeFolder(out, new Map([["a.txt", halves()]]), [], withoutInterrupts);`;
  const flags = ["--import", "tsx", "--input-type", "module", "--eval", script];
  return spawnSync(process.execPath, [...flags, out, signal], { cwd: ROOT, encoding: "utf8" });
}

test.each(SIGNALS)("%s doesn't stop a write that is held, and nothing is left behind", (signal) => {
  const out = folder();
  expect(interruptWrite(out, signal)).toMatchObject({ status: 0, stderr: "" });
  expect(readTree(out)).toEqual({
    ".directedness.json": expect.stringContaining("a.txt"),
    "a.txt": "first half, second half",
  });
});

test("signals are let go again after a write that fails", () => {
  const listeners = () => SIGNALS.map((signal) => process.listenerCount(signal));
  const before = listeners();
  const failing = () => {
    throw new Error("no space left");
  };
  expect(() => withoutInterrupts(failing)).toThrow("no space left");
  expect(listeners()).toEqual(before);
});
