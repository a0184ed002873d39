import fc from "fast-check";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkManuscript, InputError, loadPlan, runPlan, writeReport } from "../../../src/index.js";
import { texProse } from "../../../src/review/manuscript/tex-prose.js";
import { typedStatistics } from "../../../src/review/manuscript/typed-statistics.js";
import { refusal } from "../../support/checks.js";
import { cli } from "../../support/cli.js";
import { folder, read, ROOT } from "../../support/files.js";

const PLAN = join(ROOT, "analyses/dgm-counts.yaml");
const tex = String.raw;
const statisticsIn = (source: string) => typedStatistics(texProse(source, "paper.tex").text);
const found = (source: string) =>
  statisticsIn(source).map(({ kind, numbers }) => [kind, ...numbers].join(" "));

test.each([
  [tex`($p = 0.048$)`, "p 0.048"],
  [tex`$p\,{<}\,.001$`, "p <.001"],
  [tex`$p_{\text{Holm}} \leq \mathbf{0.05}$`, "p ≤0.05"],
  [tex`a $p$-value of 0{,}03`, "p 0.03"],
  [tex`$p = 1.2 \times 10^{-5}$`, "p 1.2e-5"],
  [tex`$p < 10^{-4}$`, "p <1e-4"],
  [tex`95\% CI $[-1.3, +3.3]$`, "interval -1.3 +3.3"],
  [tex`(20\% to 31\%)`, "interval 20% 31%"],
  [tex`in 3 out of the 1{,}023`, "share 3 1023"],
  [tex`3/23`, "share 3 23"],
  [tex`$n=80$`, "count 80"],
  [tex`40 working children`, "count 40"],
  [tex`by $-$\textbf{3.7}.`, "number -3.7"],
  [tex`a 5-point gain`, "number 5"],
  [tex`\SI{12}{\percent}`, "number 12%"],
  [tex`0.1--0.3`, "number 0.1", "number 0.3"],
  [tex`from 20.0\% to 50.0\%`, "number 20.0%", "number 50.0%"],
  [tex`$0.52 \pm 0.03$`, "number 0.52", "number 0.03"],
  [
    tex`\multicolumn{2}{p{2.5cm}}{0.5} & 1.5 \\[0.5em] 2.5`,
    "number 0.5",
    "number 1.5",
    "number 2.5",
  ],
  [tex`\newcommand{\ourp}{0.021}`, "number 0.021"],
  [tex`\url{http://a.b/1.5%20} 0.25`, "number 0.25"],
  [tex`\iffalse 0.1 \ifx a 0.2 \fi \else 0.3 \fi`, "number 0.3"],
  [tex`5\% of them % and 0.7`, "number 5%"],
  [tex`as in Table 2, 0.35 of them`, "number 0.35"],
  [tex`Table~\ref{a} 0.35`, "number 0.35"],
  [tex`the seed 0.20, and Qwen 12.5\%`, "number 0.20", "number 12.5%"],
  [tex`Claude 3.5 & 0.35`, "number 0.35"],
  [tex`it gained 3.5 pp. 0.25 is less`, "number 3.5", "number 0.25"],
])("%s is typed by hand", (source, ...expected) => expect(found(source)).toEqual(expected));

test.each([
  tex`$p = \result{table-7-directedness/pooled/p}$ of \DirectednessTargets{} targets`,
  tex`% p = 0.048`,
  tex`Study 2 pairs them, and Table 3 runs on`,
  tex`a \\% p = 0.048`,
  tex`In 2024 and 2023/2024, the 2025 runs (Smith, 2019) [1, 2]`,
  tex`\citep[see][p.~3.5]{a2.5} \cref{tab:1.5} \label{eq:0.5}`,
  tex`Sections 3.2 and 4.1, Fig.~2.1, \S4.2, Eq. 1.5, arXiv:2610.14662`,
  tex`\includegraphics[scale=0.5]{a1.5} \vspace{-0.5em} \hskip 1.5cm \begin{minipage}[t]{0.48\linewidth}`,
  tex`\setlength\tabcolsep{4.5pt} \renewcommand{\arraystretch}{1.2} \definecolor{a}{rgb}{0.1,0.2,0.3}`,
  tex`GPT-4.1, Qwen3.6-27B, Claude 3.5 Sonnet, v1.2.3, 0.1.0, 7.5B, Python 3.11`,
  tex`a 95\% bootstrap interval at $\alpha = 0.05$, temperature 0.7, in $[0, 1]$`,
  tex`\$2.50 for 1.5 hours on 2.5 GB at 12:30`,
  tex`\verb|0.5| \begin{verbatim} 0.5 % \end{verbatim} \begin{tikzpicture} (0.5,1.5) \end{tikzpicture}`,
  tex`\let\ifdraft\iffalse \end{document} 0.5`,
])("%s holds no statistic", (source) => expect(found(source)).toEqual([]));

test("a statistic keeps its line, whatever comes before it", () => {
  const pieces = [
    "words\n",
    "% 0.5\r\n",
    "\\cite{a,\nb}",
    "\\\n",
    "\\begin{comment}\n0.5\n\\end{comment}",
    "\\iffalse\n\\fi ",
    "\r",
    "\\input{a}\n",
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces)), (parts) => {
      const before = parts.join("");
      const line = before.split(/\r\n?|\n/).length;
      expect(statisticsIn(`${before} p = 0.048`)).toMatchObject([{ line, numbers: ["0.048"] }]);
    }),
    { seed: 1 },
  );
});

test("any text is read, or refused with its line", () => {
  const pieces = [
    ..."{}[]%$\\\n 0.,-e",
    "\\begin{comment}",
    "\\cite",
    "\\iffalse",
    "\\input",
    "p=",
    "1",
    "×10^",
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: "max" }), (parts) => {
      try {
        const numbers = statisticsIn(parts.join("")).flatMap((statistic) => statistic.numbers);
        for (const number of numbers) expect(number).toMatch(/^[<>≤≥]?[+-]?\d*\.?\d+(e-?\d+)?%?$/);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        expect(error.message).toMatch(/paper.tex, line \d+/);
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("files are followed inside the folder, once each, and the rest are named", async () => {
  const root = folder({
    "outside.tex": "0.91",
    "paper/main.tex": tex`\input{parts/a} \include{b.tex}
\input ../outside \input{link} \input{absent} \input{\dir/c}
% \input{draft}`,
    "paper/parts/a.tex": "\n0.11 \\input{b} \\input{main}",
    "paper/b.tex": "0.22",
    "paper/draft.tex": "0.92",
  });
  symlinkSync(join(root, "outside.tex"), join(root, "paper/link.tex"));
  const check = await checkManuscript(join(root, "paper/main.tex"));
  expect(
    check.statistics.map(({ file, line, text, verdict }) => [file, line, text, verdict]),
  ).toEqual([
    ["parts/a.tex", 2, "0.11", "not compared"],
    ["b.tex", 1, "0.22", "not compared"],
  ]);
  expect(check.unread.map(({ name, line, reason }) => `${line} ${name}: ${reason}`)).toEqual([
    expect.stringMatching(/^2 \.\.\/outside: .*outside/),
    expect.stringMatching(/^2 link: .*outside/),
    expect.stringMatching(/^2 absent: .*no such file/),
    expect.stringMatching(/^2 \\dir\/c: .*macro/),
  ]);
});

describe("against results", async () => {
  const results = await runPlan(await loadPlan(PLAN));
  const stored = join(folder({ "results.json": JSON.stringify(results) }), "results.json");
  const fixedEditor = results.runs.find(({ run }) => run === "swe_dgm_noselfimprove").directedness;

  test.each([
    ["$p = 0.40$", "noselfimprove/p}"],
    ["2 of 15", "noselfimprove/repaired} of "],
    [tex`13.3\%`, "noselfimprove/p-target}"],
    ["13.3 points", "noselfimprove/p-target}"],
    [
      `[${fixedEditor.oddsRatioInterval.map((end) => end.toFixed(2)).join(", ")}]`,
      "noselfimprove/conditional-or-interval}",
    ],
    ["$p = 0.048$", undefined],
    ["$p < 0.001$", undefined],
    // These are results, but of another kind, of two rows, or of the other sign.
    ["$p = 0.133$", undefined],
    ["23 of 15000", undefined],
    ["15 of 23", undefined],
    ["$-0.133$", undefined],
  ])("%s matches %s", async (source, result) => {
    const file = join(folder({ "paper.tex": source }), "paper.tex");
    const { statistics, passed } = await checkManuscript(file, { plan: PLAN });
    expect(statistics).toMatchObject([{ verdict: result ? "matches" : "no match" }]);
    expect(passed).toBe(result !== undefined);
    if (result) expect(statistics[0].matches.map((match) => match.result).join()).toContain(result);
  });

  test("the report's own files are not typed by hand, but an edit to one is found", async () => {
    const table = "report/tables/table-7-directedness.tex";
    const root = folder({ "paper.tex": `\\input{report/macros}\\input{${table}}` });
    await writeReport(results, join(root, "report"));
    const check = () => checkManuscript(join(root, "paper.tex"), { plan: PLAN });
    expect(await check()).toMatchObject({
      passed: true,
      statistics: [],
      generated: [{ differs: false }, { differs: false }],
    });
    writeFileSync(join(root, table), read(root, table).replace("0.40", "0.04"));
    expect(await check()).toMatchObject({
      passed: false,
      generated: [{ differs: false }, { file: table, differs: true }],
    });
  });

  test("the command opens with the verdict, and says what matched and that it may be chance", () => {
    const root = folder({ "paper.tex": "2 of 15\n$p = 0.048$\n61.7\\% % directedness: ignore" });
    const { status, stdout } = cli(
      ["check", "paper.tex", "--results", stored, "--out", "page"],
      root,
    );
    expect(status).toBe(1);
    expect(stdout).toMatch(/^Found 3 statistics typed by hand. No result matches 1\./);
    expect(stdout).toMatch(
      /paper.tex:2: p = 0.048[^]*may be chance[^]*paper.tex:1: 2 of 15 matches\s+\\result[^]*ignore[^]*paper.tex:3/,
    );
    expect(read(root, "page/index.html")).toContain("paper.tex:2");
  });
});

test("the layout of a whole manuscript is passed over", async () => {
  const { statistics } = await checkManuscript(join(ROOT, "tests/fixtures/manuscript.tex"));
  expect(statistics.map(({ line }) => line)).toEqual([5, 8, 8, 8, 8, 9, 9, 10]);
});

test.each([
  ["a\n\\begin{verbatim} 0.5", {}, /paper.tex, line 2.*never closed.*\\end\{verbatim\}/],
  ["\\cite{a 0.5", {}, /line 1.*never closed/],
  ["%PDF-1.5\n\0\0", {}, /not text/],
  ["\n", {}, /is empty/],
  ["0.5", { plan: PLAN, results: "report" }, /one of the two/],
  ["0.5", { inputs: ["data"] }, /Add --plan/],
])("%j with %j is refused", async (source, options, message) => {
  const file = join(folder({ "paper.tex": source }), "paper.tex");
  expect(await refusal(checkManuscript(file, options))).toMatch(message);
});
