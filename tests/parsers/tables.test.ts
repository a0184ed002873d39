import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyze, inspect } from "../../src/index.js";
import { numbersOf, refusal, warning } from "../support/checks.js";
import { folder, without } from "../support/files.js";
import { analyzeTree, countsFile, outcomes, STUDY, tasks } from "../support/tables.js";

const everyFile = <Content>(change: (text: string) => Content) =>
  Object.fromEntries(Object.entries(STUDY).map(([name, text]) => [name, change(text)]));
const lines = (change: (line: string, index: number) => string) => (text: string) =>
  `${text.trimEnd().split("\n").map(change).join("\n")}\n`;
const scores = (pass: string, fail: string) => (text: string) =>
  text.replace(/,1$/gm, `,${pass}`).replace(/,0$/gm, `,${fail}`);
const withFile = (name: string, text: string) => ({ ...STUDY, [`${name}.csv`]: text });
const OUTCOMES = STUDY["outcomes.csv"];

describe("tables as people save them give the same result", async () => {
  const clean = numbersOf(await analyzeTree(STUDY));

  test.each<[string, (text: string) => string | Uint8Array]>([
    [
      "semicolons and decimal commas",
      (text) => scores("1.0", "0.0")(text).replaceAll(",", ";").replaceAll(".", ","),
    ],
    ["tabs, in UTF-16", (text) => Buffer.from(`\uFEFF${text.replaceAll(",", "\t")}`, "utf16le")],
    ["a byte-order mark and CRLF", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
    ["old Mac line ends, and none at the end", (text) => text.trimEnd().replaceAll("\n", "\r")],
    [
      "capitals and spaces",
      lines((line, i) => (i ? line : line.toUpperCase()).replaceAll(",", " , ")),
    ],
    [
      "a title and empty rows",
      (text) => `sep=,\nMy study,,\n\n${text.replaceAll("\n", "\n,,\n")}\n\n`,
    ],
    ["every cell quoted", lines((line) => `"${line.replaceAll(",", '","')}"`)],
    ["words for scores", (text) => scores("Pass", "FALSE")(text).replaceAll("true", "Yes")],
    ["percentages", scores("100%", "0%")],
    ["R's write.csv", lines((line, i) => `"${i || ""}",${line}`)],
    ["R's write.table", lines((line, i) => (i ? `"${i}",${line}` : line))],
    [
      "pandas' index, twice",
      lines((line, i) => (i ? `${i - 1},${i - 1},${line}` : `,Unnamed: 0,${line}`)),
    ],
    ["a delimiter at the end of each row", lines((line) => `${line},`)],
  ])("%s", async (_, change) => {
    const results = await analyzeTree(everyFile(change));
    expect(numbersOf(results)).toEqual(clean);
    expect(
      results.warnings.map(({ code }) => code).filter((code) => /column|header/.test(code)),
    ).toEqual([]);
  });

  test("wide outcomes, with the categories among them", async () => {
    const columns = ["00000011", "11000010", "00100111", "11010000", "xxxyyyxy"];
    const rows = [...columns[0]!].map(
      (_, i) => `t${i + 1},${columns.map((column) => column[i])}\n`,
    );
    const wide = without(
      withFile("outcomes", `task,p,a,b,c,category\n${rows.join("")}`),
      "tasks.csv",
    );
    expect(numbersOf(await analyzeTree(wide))).toEqual(clean);
  });

  test("other headers, once mapped", async () => {
    const tree = withFile("outcomes", OUTCOMES.replace("agent,task,score", "run,task,Reward"));
    expect(await refusal(analyzeTree(tree))).toMatch(
      /no column "agent" or "score".*--column agent=/,
    );
    expect(
      numbersOf(await analyzeTree(tree, { columns: { agent: "run", score: "reward" } })),
    ).toEqual(clean);
  });

  test("rows in any order", async () => {
    const shuffled = (text: string) => {
      const [header, ...rows] = text.trimEnd().split("\n");
      return fc
        .shuffledSubarray(rows, { minLength: rows.length })
        .map((some) => `${[header, ...some].join("\n")}\n`);
    };
    await fc.assert(
      fc.asyncProperty(fc.record(everyFile(shuffled)), async (tree) => {
        expect(numbersOf(await analyzeTree(tree))).toEqual(clean);
      }),
      { numRuns: 20 },
    );
  });

  test("a row that only repeats another counts once, with a warning", async () => {
    const results = await analyzeTree(withFile("outcomes", `${OUTCOMES}p,t1,0\n`));
    expect(numbersOf(results)).toEqual(clean);
    expect(warning(results, "duplicate-rows")).toMatch(/1 row/);
  });
});

test("quoted cells with line ends survive the chunks of a large file", async () => {
  const ids = Array.from({ length: 9000 }, (_, i) => `"task ""${i}"",\r\né"`);
  const rows = ["p", "a"].flatMap((agent) =>
    ids.map((id) => `${agent},${id},${+(agent === "a")}\r\n`),
  );
  const { pooled } = await analyzeTree({
    "revisions.csv": "parent,child\np,a\n",
    "outcomes.csv": `agent,task,score\r\n${rows.join("")}`,
  });
  expect(pooled.netChange).toMatchObject({ repaired: 9000, meanPoints: 100 });
});

test("Windows-1252 matches the same names in UTF-8", async () => {
  const results = await inspect(
    folder({
      "revisions.csv": Buffer.from("parent,child,target\np,a,caf\xe9 \x80\n", "latin1"),
      "outcomes.csv": "agent,task,score\np,cafe\u0301 €,0\np,b,0\na,café €,1\na,b,0\n",
    }),
  );
  expect(results.runs[0]!.eligible).toBe(1);
  expect(warning(results, "encoding-assumed")).toMatch(/revisions.csv/);
});

test("ids are text", async () => {
  const results = await analyzeTree({
    "revisions.csv": "parent,child,target\n1,01,007\n1,001,7.0\n",
    "outcomes.csv": "agent,task,score\n1,7,0\n1,007,0\n01,7,0\n01,007,1\n001,7,1\n",
  });
  expect(results.pooled.directedness).toMatchObject({ eligible: 1, repaired: 1 });
  expect(warning(results, "target-respelt")).toMatch(/"7.0" as "7"/);
});

test("outcomes without a run serve each run that names the agent", async () => {
  const shared = await analyzeTree(
    withFile("revisions", "run,parent,child,target\nx,p,a,t1\ny,p,b,t2\ny,p,c,t2\n"),
  );
  expect(shared.runs.map((run) => run.directedness.eligible)).toEqual([1, 2]);
  const unclear = withFile("revisions", "run,parent,child\nx,p,a\ny,p,a\n");
  expect(await refusal(analyzeTree(unclear))).toMatch(/several runs made a child called "a"/);
});

test.each([
  [
    "unused-column",
    withFile("tasks", tasks("catgory", "x")),
    /"catgory".*--column category=catgory/,
  ],
  [
    "unused-column",
    withFile("revisions", "parent,child,targets\np,a,t1\n"),
    /read as a factor.*"target"/,
  ],
  [
    "tasks-not-described",
    withFile("tasks", tasks("category", "xxxyyyx")),
    /\(1 task: "t8"\).*no row/,
  ],
  ["unused-agents", withFile("outcomes", `${OUTCOMES}A,t1,1\n`), /\("A"\): No revision names/],
  ["rows-above-header", withFile("outcomes", `p,t9,0\n${OUTCOMES}`), /header in row 2/],
  ["unused-file", { ...without(STUDY, "tasks.csv"), "tasks.ods": "" }, /tasks.ods: Not read/],
  [
    "run-not-read",
    { ...withFile("revisions", "run,parent,child\nx,p,a\n"), "runs.csv": "run\nX\n" },
    /\("X"\): Rows name a run/,
  ],
])("what goes unused is reported: %s", async (code, tree, message) => {
  expect(warning(await analyzeTree(tree), code)).toMatch(message);
});

test.each([
  [
    withFile("outcomes", `${OUTCOMES}p,t9,maybe\n`),
    /outcomes.csv, row 34, column "score": "maybe" can't be read/,
  ],
  [withFile("outcomes", `${OUTCOMES}p,t9,0x1\n`), /"0x1" can't be read/],
  [withFile("outcomes", `${OUTCOMES}p,t9,"1,000"\n`), /thousands separator/],
  [
    withFile("outcomes", `${OUTCOMES}p,t1,1\n`),
    /rows 2 and 34, column "score": they contradict.*repeat column/,
  ],
  [withFile("outcomes", `${OUTCOMES}p,t9,0,5\n`), /row 34: it has 4 cells where the header has 3/],
  [withFile("outcomes", `${OUTCOMES}p,t9`), /row 34: it has 2 cells.*cut off/],
  [withFile("outcomes", `${OUTCOMES}p,"t9,1\np,t10,1\n`), /row 34: a quoted cell is not closed/],
  [withFile("outcomes", `${OUTCOMES},t9,1\n`), /row 34, column "agent": this cell is empty/],
  [withFile("outcomes", "agent,task,score,Score\np,t1,0,1\n"), /two columns have this header/],
  [
    withFile("outcomes", "agent,task,score,repeat,weight\np,t,0,1,1\np,t,0,2,2\n"),
    /column "weight": they contradict/,
  ],
  [withFile("outcomes", "task,p,a\nt1,0,1\nMean,0,1\n"), /row 3.*looks like a summary/],
  [withFile("outcomes", "agent,task,score\n"), /no score for any run/],
  [withFile("outcomes", ""), /outcomes.csv: the file is empty/],
  [without(STUDY, "outcomes.csv"), /outcomes.csv: this table is missing/],
  [{ ...STUDY, "outcomes.tsv": OUTCOMES }, /both outcomes.csv and outcomes.tsv/],
  [
    withFile("revisions", "parent,child\nP,a\n"),
    /revisions.csv, row 2, column "parent": the parent "P" is unknown.*Did you mean "p"/,
  ],
  [withFile("revisions", "parent,child\na,b\nb,c\nc,a\n"), /column "parent": .* has a cycle/],
  [withFile("revisions", "parent,other_parent,child\np,b,a\na,,b\n"), /has a cycle/],
  [
    withFile("revisions", "parent,child\np,a\np,a\n"),
    /row 3, column "child".*already made in row 2/,
  ],
  [withFile("revisions", "parent,child,viable\np,,true\n"), /viable but has no child/],
  [withFile("revisions", "parent,child,viable\np,a,perhaps\n"), /neither true nor false/],
  [withFile("revisions", "parent,child,target,goal\np,a,t1,tidy\n"), /has both/],
  [withFile("revisions", "parent,child,step\np,a,1.5\n"), /not a whole number/],
  [withFile("revisions", "parent,child\n"), /revisions.csv: it has no rows/],
  [withFile("revisions", "parnet,child\np,a\n"), /--column parent=parnet/],
  [withFile("tasks", "task,category\nt1,x\nt1,y\n"), /row 3, column "category"/],
  [
    {
      ...withFile("revisions", "parent,child,target\np,a,t1|t2\n"),
      "tasks.csv": tasks("split", "dh"),
    },
    /different splits/,
  ],
  [withFile("runs", "run,draw\nstudy,randon\n"), /Did you mean "random"/],
  [withFile("runs", "run,format_version\nstudy,2\n"), /format version 2.*Upgrade/],
  [countsFile([[1, 2, 5, 1]]), /counts.csv, row 2: more targets are repaired/],
  [countsFile([[1, 0, 0, 0]]), /at least one target and one other/],
  [countsFile([[2, 0, 2.5, 0]]), /only for a single target/],
  [countsFile([[1, 0, -5, 0]]), /column "others"/],
  [countsFile([]), /it has no rows/],
])("refusal %#", async (tree, message) => {
  expect(await refusal(analyzeTree(tree))).toMatch(message);
});

test("a mapping that names no column of ours, or no header of theirs, is refused", async () => {
  expect(await refusal(analyzeTree(STUDY, { columns: { scor: "x" } }))).toMatch(
    /Did you mean "score"/,
  );
  expect(await refusal(analyzeTree(STUDY, { columns: { score: "reward" } }))).toMatch(
    /has a column "reward"/,
  );
});

test("counts under any name give directedness, and reasons for the rest", async () => {
  const path = join(folder({ "mine.csv": countsFile([[1, 1, 3, 0]])["counts.csv"] }), "mine.csv");
  const { runs } = await analyze(path);
  expect(runs[0]).toMatchObject({ run: "mine", directedness: { p: expect.closeTo(0.25, 12) } });
  expect(runs[0]).not.toHaveProperty("attempts");
  expect([runs[0]!.spread.reason, runs[0]!.netChange.reason].join()).toMatch(/Counts.*Counts/);

  const full = folder({ ...STUDY, "outcomes.csv": outcomes({ p: "00000011", a: "11000010" }) });
  expect(warning(await analyze([path, full]), "partial-pool")).toMatch(
    /Spread leaves out mine[^]*Net change/,
  );
});
