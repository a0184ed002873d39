import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { analyze, exportTables } from "../../src/index.js";
import { csvLine } from "../../src/io/write-csv.js";
import { guard, unguard } from "../../src/io/table/formula-guard.js";
import { numbersOf, refusal } from "../support/checks.js";
import { folder, freshPath, read, readTree } from "../support/files.js";
import { countsFile, STUDY } from "../support/tables.js";

async function exported(source: string | string[]) {
  const out = freshPath();
  await exportTables(source, out);
  return out;
}

test("every column survives, and exporting an export changes nothing", async () => {
  const tree = {
    "runs.csv":
      "run,draw,format_version,parent_rule,baseline,same_tasks,simulated,note\nr,screened,1,latest,b,true,true,Mine\n",
    "revisions.csv":
      "run,step,parent,child,target,viable,goal,kept,shown,other_parent,model\n" +
      "r,1,p,a,t1|t2,true,,true,t1|t2|t3,,small\nr,2,a,,,false,tidy,false,,p,\n",
    "outcomes.csv":
      "run,agent,task,score,repeat,scoring,screening,mode,cause,weight\n" +
      "r,a,t1,1,,,,,,\nr,a,t1,0.25,,,a,,,\nr,p,t1,0,1,,,,rule,2\nr,p,t1,,2,,,error,,\nr,p,t2,0,,,,,,\nr,p,t3,1,,lax,,,,\n",
    "agents.csv": "run,agent,submitted\nr,a,3\nr,p,\n",
    "tasks.csv": "task,category,split\nt1,x,dev\nt2,x,dev\nt3,,test\n",
  };
  expect(readTree(await exported(folder(tree)))).toMatchObject(tree);
});

test("runs that describe one task differently keep their own descriptions", async () => {
  const sources = [
    folder(STUDY, "x"),
    folder({ ...STUDY, "tasks.csv": "task,category\nt1,k\nt4,k\n" }, "y"),
  ];
  expect(numbersOf(await analyze(await exported(sources)))).toEqual(
    numbersOf(await analyze(sources)),
  );
});

test("an assumed draw stays assumed", async () => {
  expect((await analyze(await exported(folder(STUDY)))).runs[0]!.drawAssumed).toBe(true);
});

test("counts export as counts, but not beside full runs", async () => {
  const counts = folder(
    countsFile([
      [1, 1, 4, 1],
      [2, 0, 3, 1],
    ]),
    "c",
  );
  expect(await analyze(join(await exported(counts), "counts.csv"))).toEqual(await analyze(counts));
  expect(await refusal(exported([counts, folder(STUDY)]))).toMatch(/only counts/);
});

test("any id comes back as it went out, and no cell starts a formula", async () => {
  const id = fc.oneof(
    fc.constantFrom("=1+1", "'=1", "NA", "007", "__proto__", "@x", "a|b"),
    fc
      .string({ unit: fc.constantFrom(..."a,;\"'=-+\n é"), minLength: 1 })
      .map((text) => `${text}z`),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.uniqueArray(id, { minLength: 5, maxLength: 5 }),
      async ([run, p, a, t1, t2]) => {
        const rows = [
          [p, t1, 0],
          [p, t2, 0],
          [a, t1, 1],
          [a, t2, 0],
        ];
        const source = folder({
          "revisions.csv": `run,parent,child,target\n${csvLine([run, p, a, t1])}`,
          "outcomes.csv": `agent,task,score\n${rows.map(csvLine).join("")}`,
        });
        const out = await exported(source);
        const { analyses } = await analyze(out, { resamples: 100 });
        const [attempt] = analyses.find((entry) => entry.kind === "directedness")!.attempts;
        expect(attempt).toMatchObject({
          run,
          parent: p,
          child: a,
          targets: [t1],
          counts: { others: 1 },
        });
        expect(read(out, "runs.csv").split("\n")[1]).not.toMatch(/^"?[=+\-@]/);
      },
    ),
    { numRuns: 60 },
  );
  fc.assert(fc.property(id, (text) => unguard(guard(text)) === text));
});
