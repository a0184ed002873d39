// What figures show and how they are arranged, checked on their descriptions and specs without Vega.
import { describe, expect, test } from "vitest";
import { presentationOf } from "../../src/analysis/presentation.view.js";
import type { FigureSettings } from "../../src/model/figure-settings.js";
import { readFontFile } from "../../src/node/fonts.js";
import { figuresOf } from "../../src/report/figures/catalogue.js";
import { Look } from "../../src/report/figures/look.js";
import {
  seriesIn,
  type Figure,
  type LinesPlot,
  type Mark,
  type Panel,
} from "../../src/report/figures/plot.js";
import { specOf } from "../../src/report/figures/spec.js";
import { Typeface } from "../../src/report/figures/typeface.js";
import { figuresIn } from "../../src/report/sections/analysis-sections.js";
import { randomStream } from "../../src/stats/random.js";
import { everything } from "../support/archives.js";
import { outcomes, planOn, STUDY } from "../support/tables.js";

const typeface = new Typeface(readFontFile);

const viewsOf = (figure: Figure) =>
  JSON.parse(JSON.stringify(specOf(figure, typeface))).vconcat.flatMap(
    (row) => row.hconcat ?? [row],
  );
const layersOf = (figure: Figure) => viewsOf(figure).flatMap((view) => view.layer);
/** Each value of the figure, over the properties of its mark. */
const itemsOf = (figure: Figure) =>
  layersOf(figure).flatMap(({ mark, data }) => data.values.map((value) => ({ ...mark, ...value })));
const textsOf = (figure: Figure): string[] => itemsOf(figure).flatMap(({ text }) => text ?? []);
const estimatesOf = (figure: Figure) => itemsOf(figure).filter(({ tip }) => tip);

function panelOf(name: string, marks: Mark[], plot = {}): Panel {
  const plots = [{ kind: "rows" as const, axis: { title: "Axis" }, marks, ...plot }];
  return { name, figure: name, title: "Title", caption: "Drawn.", plots };
}

/** Two settings in rows, two arms in colour, and two scopes by fill. */
const FACTORIAL = panelOf(
  "cells",
  ["A", "B"].flatMap((setting, i) =>
    ["shown", "hidden"].flatMap((series, j) =>
      ["whole", "part"].map((variant, k) => ({
        label: [setting],
        factors: ["setting"],
        series,
        variant,
        estimate: 1 + 4 * i + 2 * j + k,
      })),
    ),
  ),
  { seriesFactor: "arm", variantFactor: "scope" },
);

const factorial = (settings: Partial<FigureSettings> = {}, context = {}): Figure =>
  figuresOf([FACTORIAL], [{ id: "cells", ...settings }], context)[0]!;

describe("rows", () => {
  const rows = (...labels: string[][]) =>
    figuresOf(
      [
        panelOf(
          "x",
          labels.map((label) => ({ label, estimate: 1 })),
        ),
      ],
      [],
      {},
    )[0]!;

  test("are grouped under a heading that is written once", () => {
    const items = itemsOf(rows(["a", "x"], ["b", "x"], ["a", "y"]));
    const labels = items.filter(({ text }) => text?.length === 1).sort((p, q) => p.y - q.y);
    expect(labels.map(({ text, fontWeight }) => [text, fontWeight])).toEqual([
      ["a", "bold"],
      ["x", undefined],
      ["y", undefined],
      ["b", "bold"],
      ["x", undefined],
    ]);
  });

  test("have a remark in brackets, and no heading for it", () => {
    expect(textsOf(rows(["a", "descriptive"], ["b"]))).toEqual(["a (descriptive)", "b", "Title"]);
  });

  test.each([
    [5.26, [0.04, 26], "a: 5.3 [0.0, 26.0]"],
    [0.034, [-0.0021, 0.07], "a: 0.0340 [-0.00210, 0.0700]"],
  ] as const)("tell an estimate of %s in digits that suit the axis", (estimate, interval, tip) => {
    const [figure] = figuresOf([panelOf("x", [{ label: ["a"], estimate, interval }])], [], {});
    expect(estimatesOf(figure!).map((item) => item.tip)).toEqual([tip]);
  });

  test("never overlap, however little height a plan gives them", () => {
    const marks = Array.from({ length: 15 }, (_, row) => ({ label: [`r${row}`], estimate: row }));
    const [figure] = figuresOf([panelOf("x", marks)], [{ id: "x", height: 15 }], {});
    const [first, second] = estimatesOf(figure!);
    expect(second.y - first.y).toBeGreaterThanOrEqual(7.5);
  });
});

test.each([600, 601])("of %i dots, the caption says so if some are not drawn", (length) => {
  const points = Array.from({ length }, (_, x) => [x, x] as const);
  const axes = { x: { title: "X" }, y: { title: "Y" } };
  const plot: LinesPlot = { kind: "lines", ...axes, lines: [{ points, dots: "only" }] };
  const [figure] = figuresOf([{ ...panelOf("x", []), plots: [plot] }], [], {});
  expect(figure!.caption.includes("evenly spaced sample")).toBe(
    estimatesOf(figure!).length < length,
  );
});

describe("300 runs", () => {
  const random = randomStream(1, "runs");
  const runs = Array.from({ length: 300 }, (_, run) => `run-${run}`);
  const marks: Mark[] = [
    ...runs.map((run) => ({ label: [run], factors: ["run"], estimate: 100 * random.uniform() })),
    { label: ["Pooled"], factors: ["run"], estimate: 50, pooled: true },
  ];
  const figureWith = (planned: FigureSettings[], drawn = marks) =>
    figuresOf([panelOf("x", drawn)], planned, { runs })[0]!;

  test("are all drawn, sorted, in little height, above the pool", () => {
    const figure = figureWith([]);
    const fromTop = estimatesOf(figure).sort((a, b) => a.y - b.y);
    const expected = [
      ...marks.slice(0, -1).sort((a, b) => b.estimate! - a.estimate!),
      marks.at(-1)!,
    ];
    expect(fromTop.map(({ tip, value }) => [tip.split(":")[0], value])).toEqual(
      expected.map(({ label, estimate }) => [label[0], estimate]),
    );
    expect(viewsOf(figure).at(-1).height).toBeLessThan(160);
    expect(textsOf(figure)).toEqual(["300 runs, sorted", "Pooled", "Title"]);
    expect(figure.caption).toMatch(/all drawn as hairlines/);
  });

  test("are explained once in a figure of several panels", () => {
    const panels = ["x", "y"].map((name) => ({ ...panelOf(name, marks), figure: "figure-2" }));
    const [figure] = figuresOf(panels, [], { runs });
    expect(figure!.caption.match(/hairlines/g)).toHaveLength(1);
    expect(figure!.title).not.toMatch(/modes/);
  });

  test("name those that have nothing to draw", () => {
    expect(figureWith([], marks.slice(2)).caption).toMatch(
      /nothing to draw for run-0, run-1\. Rows/,
    );
  });

  test("keep apart the runs that carry a remark", () => {
    const marked = marks.map((mark, run) =>
      run < 10 ? { ...mark, label: [...mark.label, "biased"] } : mark,
    );
    expect(textsOf(figureWith([], marked))).toEqual(
      expect.arrayContaining(["10 runs, sorted (biased)", "290 runs, sorted"]),
    );
  });

  test("give way to labels where the plan gives the height", () => {
    expect(textsOf(figureWith([{ id: "x", height: 120 }], marks.slice(0, 30)))).toContain("run-29");
  });
});

test("a level has one style and one place in every figure, and none shares its style in a plot", () => {
  const random = randomStream(1, "levels");
  for (let trial = 0; trial < 50; trial++) {
    const panels = ["p", "q", "r", "s"].map((name) => {
      const levels = [..."abcdef"]
        .map((level) => ({ level, key: random.uniform() }))
        .filter(({ key }, index) => index === 0 || key < 0.6)
        .sort((a, b) => a.key - b.key);
      const marks = levels.map(({ level }) => ({ label: ["row"], series: level, estimate: 1 }));
      return panelOf(name, marks, { seriesFactor: "arm" });
    });
    const styles = new Map<string, string>();
    const before = new Set<string>();
    for (const {
      settings,
      levels,
      panels: [panel],
    } of figuresOf(panels, [], {})) {
      const { named, of } = new Look(settings, typeface, levels, 1).styles(
        seriesIn(panel!.plots[0]!),
      );
      for (const [index, level] of named.entries()) {
        const style = JSON.stringify(of(level));
        expect(styles.get(level) ?? style).toBe(style);
        styles.set(level, style);
        for (const later of named.slice(index + 1)) before.add(level + later);
      }
    }
    expect(new Set(styles.values()).size).toBe(styles.size);
    expect([...before].filter(([a, b]) => before.has(b! + a!))).toEqual([]);
  }
});

describe("a figure's settings", () => {
  const lookOf = (figure: Figure, value: number) =>
    estimatesOf(figure).find((item) => item.value === value);

  test("the legend names each factor", () => {
    expect(textsOf(factorial({ labels: { scope: "Size of edit" } }))).toEqual(
      expect.arrayContaining(["Arm:", "Size of edit:"]),
    );
  });

  test("override the plan's style, which applies otherwise", () => {
    const style = {
      labels: { A: "One", B: "Two" },
      order: ["B"],
      colours: { shown: "#111111", hidden: "#333333" },
    };
    const figure = factorial({ labels: { B: "Deux" }, colours: { hidden: "#555555" } }, { style });
    expect(textsOf(figure).slice(0, 2)).toEqual(["Deux", "One"]);
    expect([lookOf(figure, 1).stroke, lookOf(figure, 3).stroke]).toEqual(["#111111", "#555555"]);
    expect(textsOf(factorial({ order: ["A"] }, { style })).slice(0, 2)).toEqual(["One", "Two"]);
  });

  test.each(["setting", "arm", "scope"])(
    "colour: %s keeps every number with its levels",
    (colour) => {
      const figure = factorial({ colour });
      const levelsIn = (tip: string) => [...new Set(tip.split(":")[0]!.split(", "))].sort();
      for (const { value, tip } of estimatesOf(factorial())) {
        expect(levelsIn(lookOf(figure, value).tip)).toEqual(levelsIn(tip));
      }
      const [level] = { setting: ["A"], arm: ["shown"], scope: ["whole"] }[colour]!;
      const alike = estimatesOf(figure).filter(({ stroke }) => stroke === lookOf(figure, 1).stroke);
      expect(alike.map(({ tip }) => levelsIn(tip).includes(level!))).toEqual([
        true,
        true,
        true,
        true,
      ]);
    },
  );

  test("facet gives each level a plot, on one scale, where it keeps its fill", () => {
    const figure = factorial({ facet: "scope" });
    expect(figure.panels[0]!.plots).toMatchObject([
      {
        heading: "whole",
        axis: { domain: [0, 8] },
        marks: [1, 3, 5, 7].map((estimate) => ({ estimate })),
      },
      {
        heading: "part",
        axis: { domain: [0, 8] },
        marks: [2, 4, 6, 8].map((estimate) => ({ estimate })),
      },
    ]);
    expect(lookOf(figure, 2).fill).toBe("white");
  });

  test("a caption keeps the marks", () => {
    const [figure] = figuresOf(
      [{ ...FACTORIAL, departure: "amended" }],
      [{ id: "cells", caption: "Mine." }],
      { mark: "Simulated data" },
    );
    expect(figure!.caption).toBe("Simulated data. Not pre-specified: amended. Mine.");
  });

  test.each([
    [{ colour: "scop" }, /no factor "scop" for its colour.*Did you mean "scope"/s],
    [{ facet: "model" }, /no factor "model" for its facet.*setting, arm, scope/s],
    [{ fontSize: 14, width: "single" }, /no room.*fontSize of 12 at most/s],
  ] as const)("a mistake is an error: %j", (settings, message) => {
    expect(() => factorial(settings)).toThrow(message);
  });
});

describe("a report's figures", async () => {
  const results = await everything(["one", "two"]);
  const figureOf = (id: string, changes = {}) =>
    figuresIn(presentationOf({ ...results, ...changes })).find((figure) => figure.id === id)!;

  test("set the pooled row last, in bold, beneath a rule, whatever the order", () => {
    const items = itemsOf(figureOf("net-change", { style: { order: ["Pooled"] } }));
    const pooled = items.find(({ text }) => text?.startsWith("Pooled"));
    const lastRun = items.find(({ text }) => text?.startsWith("two"));
    const rule = items.find(({ type, y, y2 }) => type === "rect" && y2 - y === 0.5);
    expect(pooled.fontWeight).toBe("bold");
    expect([lastRun.y < rule.y, rule.y < pooled.y]).toEqual([true, true]);
  });

  test("have no pooled row where the report judges the runs apart", () => {
    const apart = {
      provenance: undefined,
      pooled: { ...results.pooled, benchmarks: [["one"], ["two"]] },
    };
    for (const id of ["figure-2", "net-change"]) {
      expect(textsOf(figureOf(id)).join()).toContain("Pooled");
      expect(textsOf(figureOf(id, apart)).join()).not.toContain("Pooled");
    }
  });

  test("leave a mode without data to the caption, and a plan may still name it", () => {
    const figures = [{ id: "figure-2", labels: { "context-length": "Long context" } }];
    const figure = figureOf("figure-2", { figures });
    expect(figure.panels.at(-1)!.plots.map(({ heading }) => heading)).toEqual(["empty-patch"]);
    expect(figure.caption).toMatch(/Nothing is drawn for Long context\. \w/);
  });

  test("have keys to a swarm's dots and its mean", () => {
    expect(textsOf(figureOf("figure-3"))).toEqual(expect.arrayContaining(["One child", "Mean"]));
  });

  test("use a system's words, and take a label under the released name", () => {
    const words = {
      attempt: ["proposal", "proposals"],
      child: ["candidate", "candidates"],
      working: "accepted",
    };
    const runs = results.runs.map((run) => ({ ...run, words }));
    expect(textsOf(figureOf("net-change", { runs }))).toContain(
      "Net change of each accepted candidate",
    );
    const figures = [{ id: "net-change", labels: { "Net change of each viable child": "Ours" } }];
    expect(textsOf(figureOf("net-change", { runs, figures }))).toContain("Ours");
  });

  test("show selection on one scale, and explain only a band that is all noise", () => {
    const analyses = JSON.parse(JSON.stringify(results.analyses));
    const [first, second] = analyses
      .find(({ kind }) => kind === "selection")
      .runs.map(({ result }) => result);
    Object.assign(first.parameters, { sdPoints: 5, noisePoints: 4 });
    Object.assign(second.parameters, { sdPoints: 5, noisePoints: 6 });
    const { panels, caption } = figureOf("figure-4", { analyses });
    const [one, two] = panels[0]!.plots as LinesPlot[];
    const [low, high] = second.byNoise.find(({ source }) => source === "none").band;
    expect(one.y.domain).toEqual(two.y.domain);
    expect(one.y.domain[1]).toBeGreaterThanOrEqual(100 * Math.max(first.best, second.best, high));
    expect([one.whisker, two.whisker.range]).toEqual([undefined, [100 * low, 100 * high]]);
    expect(caption).toMatch(/For two \(simulated\), the noise assumed is at least the SD/);
  });
});

test("an axis of whole numbers has no more ticks than steps", () => {
  const lines = [{ points: [[1, 0] as const, [2, 5] as const] }];
  const plot = {
    kind: "lines" as const,
    x: { title: "Step", whole: true },
    y: { title: "y" },
    lines,
  };
  const [figure] = figuresOf([{ ...panelOf("x", []), plots: [plot] }], [], {});
  const line = layersOf(figure!).find(({ mark }) => mark.type === "line");
  expect(line.encoding.x.axis.tickCount).toBe(1);
});

test("hypotheses have an axis for each measure", async () => {
  const revisions =
    "step,parent,child,target,arm,pair\n1,p,a,t1,x,1\n2,p,b,t1,y,1\n3,p,c,t2,x,2\n4,p,d,t2,y,2\n";
  const agents = { p: "00000011", a: "11000010", b: "00100111", c: "11010000", d: "00010011" };
  const contrast = [
    { weight: 1, where: { arm: "x" } },
    { weight: -1, where: { arm: "y" } },
  ];
  const hypotheses = ["target-repair", "net-change", "net-change"].map((measure, index) => ({
    id: `H${index}`,
    measure,
    contrast,
    pairedBy: ["pair"],
    alternative: "none",
  }));
  const tree = { ...STUDY, "revisions.csv": revisions, "outcomes.csv": outcomes(agents) };
  const figures = figuresIn(presentationOf(await planOn(tree, { hypotheses })));
  expect(figures.find(({ id }) => id === "hypotheses")!.panels[0]!.plots).toMatchObject([
    { heading: "Target repair", marks: [{ label: ["H0"] }] },
    { heading: "Net change", marks: [{ label: ["H1"] }, { label: ["H2"] }] },
  ]);
});

test("a facet's level is its heading, and not also its row's label", () => {
  const texts = textsOf(factorial({ facet: "setting" }));
  expect(texts.filter((text) => text === "A" || text === "B")).toEqual(["A", "B"]);
});
