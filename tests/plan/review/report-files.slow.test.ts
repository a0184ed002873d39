import { copyFileSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32, deflateSync, inflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { loadResults, writeReport, type Audit } from "../../../src/index.js";
import { freshPath, read, readTree } from "../../support/files.js";
import { discrepancies, study } from "../../support/review.js";

const PDF = "figures/hypotheses.pdf";
const PNG = "figures/hypotheses.png";

async function reported(figureFormats: ("pdf" | "png")[] = []) {
  const trial = study();
  await trial.lock();
  const results = join(trial.root, "report");
  await writeReport(await trial.run(), results, { figureFormats });
  return {
    ...trial,
    results,
    at: (name: string) => join(results, name),
    found: async (): Promise<string[]> =>
      discrepancies(await trial.audit({ results })).map(({ what }) => what),
  };
}

const filesCheck = ({ checks }: Audit) => checks.find(({ name }) => name.includes("report's"))!;

/** The PDF as another zlib might have written it, with its table of offsets made anew. */
function recompressedPdf(pdf: Buffer, edit = (content: string) => content): Buffer {
  const text = pdf
    .toString("latin1")
    .replace(
      /\/Length \d+\n([^>]*FlateDecode[^>]*>>\nstream\n)([^]*?)(?=\nendstream)/g,
      (_, rest: string, stream: string) => {
        const content = edit(inflateSync(Buffer.from(stream, "latin1")).toString("latin1"));
        const packed = deflateSync(Buffer.from(content, "latin1"), { level: 1 });
        return `/Length ${packed.length}\n${rest}${packed.toString("latin1")}`;
      },
    );
  let object = 0;
  const nextOffset = () => String(text.indexOf(`\n${++object} 0 obj`) + 1).padStart(10, "0");
  const indexed = text
    .replace(/^\d{10}(?= 00000 n)/gm, nextOffset)
    .replace(/(?<=startxref\n)\d+/, String(text.lastIndexOf("\nxref\n") + 1));
  return Buffer.from(indexed, "latin1");
}

function recompressedPng(png: Buffer, edit: (rows: Buffer) => void = () => {}): Buffer {
  const start = png.indexOf("IDAT") - 4;
  const end = start + 8 + png.readUInt32BE(start);
  const rows = inflateSync(png.subarray(start + 8, end));
  edit(rows);
  const body = Buffer.concat([Buffer.from("IDAT"), deflateSync(rows, { level: 9 })]);
  const chunk = Buffer.concat([Buffer.alloc(4), body, Buffer.alloc(4)]);
  chunk.writeUInt32BE(body.length - 4);
  chunk.writeUInt32BE(crc32(body), chunk.length - 4);
  return Buffer.concat([png.subarray(0, start), chunk, png.subarray(end + 4)]);
}

describe("a report's files", () => {
  test("an edited caption, a replaced PDF and a replaced PNG are each named", async () => {
    const { at, found } = await reported(["pdf", "png"]);
    const caption = at("figures/hypotheses.tex");
    writeFileSync(caption, read(caption).replace("95", "99"));
    copyFileSync(at("figures/figure-1.pdf"), at(PDF));
    copyFileSync(at("figures/figure-1.png"), at(PNG));
    expect((await found()).map((what) => what.split(/,? /)[0])).toEqual([
      PDF,
      PNG,
      "figures/hypotheses.tex",
    ]);
  });

  test("other compression passes, unless what is compressed differs", async () => {
    const { at, found } = await reported(["pdf", "png"]);
    const pdf = readFileSync(at(PDF));
    const png = readFileSync(at(PNG));
    expect(recompressedPdf(pdf).length).not.toBe(pdf.length);
    expect(recompressedPng(png).length).not.toBe(png.length);
    writeFileSync(at(PDF), recompressedPdf(pdf));
    writeFileSync(at(PNG), recompressedPng(png));
    expect(await found()).toEqual([]);

    const moveText = (content: string) => content.replace(" Tm", "1 Tm");
    const changePixel = (rows: Buffer) => void (rows[rows.length - 2]! ^= 1);
    writeFileSync(at(PDF), recompressedPdf(pdf, moveText));
    writeFileSync(at(PNG), recompressedPng(png, changePixel));
    expect(await found()).toHaveLength(2);

    writeFileSync(at(PDF), "");
    writeFileSync(at(PNG), png.subarray(0, 100));
    expect(await found()).toHaveLength(2);
  });

  test("a moved copy with other line ends and indents is verified whole", async () => {
    const { results, audit } = await reported(["pdf"]);
    const copy = freshPath("elsewhere");
    cpSync(results, copy, { recursive: true });
    for (const [name, text] of Object.entries(readTree(copy))) {
      if (name.endsWith(".pdf")) continue;
      const laidOut = name.endsWith(".json") ? JSON.stringify(JSON.parse(text), null, 4) : text;
      writeFileSync(join(copy, name), laidOut.replace(/\r?\n/g, "\r\n"));
    }
    const found = await audit({ results: copy });
    expect(discrepancies(found)).toEqual([]);
    expect(filesCheck(found)).toEqual({ name: expect.any(String), discrepancies: [] });
  });

  test("files that were removed or added are listed", async () => {
    const { at, results, audit } = await reported(["pdf"]);
    rmSync(at(PDF));
    rmSync(at("macros.tex"));
    writeFileSync(at("figures/better.png"), "");
    expect(filesCheck(await audit({ results }))).toMatchObject({
      discrepancies: [],
      notVerified: [
        { file: PDF, reason: "it was removed" },
        { file: "macros.tex", reason: "it was removed" },
        { file: "figures/better.png", reason: "the tool didn't write it" },
      ],
    });
  });

  test("every file of another release's report is listed", async () => {
    const { results, audit, editJson } = await reported();
    editJson("report/results.json", (json) => (json.tool.version = "0.2.9"));
    const { skipped, notVerified } = filesCheck(await audit({ results }));
    const files = Object.keys(readTree(results)).filter((name) => !/^(\.|results)/.test(name));
    expect(skipped).toBe("release 0.2.9 wrote it");
    expect(notVerified!.map(({ file }) => file).sort()).toEqual(files.sort());
  });

  test("a report redrawn with words that the plan lacks is seen, and a new size is noted", async () => {
    const { results, audit, found } = await reported();
    const stored = await loadResults(results);
    await writeReport({ ...stored, figures: [{ id: "hypotheses", width: 120 }] }, results);
    expect(filesCheck(await audit({ results }))).toMatchObject({
      discrepancies: [],
      note: expect.stringContaining("the width of hypotheses"),
    });
    const figures = [{ id: "hypotheses", title: "It works", labels: { H1: "H2", H2: "H1" } }];
    await writeReport({ ...stored, figures }, results);
    expect(await found()).toEqual([expect.stringMatching(/labels of hypotheses.*title of hyp/)]);
  });
});

describe("under a lock", () => {
  test("a figure marks only what is not pre-specified, on its face and in its caption", async () => {
    const trial = await reported(["pdf"]);
    expect(Object.values(readTree(trial.results)).join()).not.toContain("Not pre-specified");
    const twoSided = (plan) => (plan.hypotheses[2].alternative = "less");
    trial.change(twoSided);
    await trial.lock({ amend: "A referee asked" });
    trial.change((plan) => {
      twoSided(plan);
      plan.analyses[0].where = { arm: "x" };
    });
    await writeReport(await trial.run(), trial.results, { figureFormats: ["pdf"] });
    for (const format of ["svg", "tex"]) {
      expect(read(trial.at(`figures/hypotheses.${format}`))).toContain("pre-specified: H3 amended");
      expect(read(trial.at(`figures/figure-2.${format}`))).toContain("specified: exploratory");
      expect(read(trial.at(`figures/figure-1.${format}`))).not.toContain("pre-specified");
    }
    expect(read(trial.at("figures/hypotheses.svg"))).toMatch(/>Not pre-specified: H3 amended</);
  });

  test("a figure that pools the registered groups is exploratory", async () => {
    const trial = study();
    trial.change((plan) => (plan.analyses[0].by = ["arm"]));
    await trial.lock();
    const report = freshPath();
    await writeReport(await trial.run(), report);
    expect(read(report, "figures/running-evidence.svg")).toContain("pre-specified: exploratory");
    expect(read(report, "figures/repair-rates.svg")).not.toContain("pre-specified");
  });

  test("a report says what an amendment changed, and that can't be edited away", async () => {
    const trial = await reported();
    trial.change((plan) => (plan.hypotheses[0].alternative = "less"));
    await trial.lock({ amend: "A typo" });
    await writeReport(await trial.run(), trial.results);
    expect(read(trial.at("report.md"))).toMatch(
      /A typo\s+- The side of hypothesis H1 changed\. Before: greater\. After: less\./,
    );
    expect(await trial.found()).toEqual([]);
    for (const changes of [[], undefined]) {
      const stored = await loadResults(trial.results);
      stored.provenance!.lock!.amendments[0]!.changes = changes;
      await writeReport(stored, trial.results);
      expect(await trial.found()).toEqual([expect.stringMatching(/was edited|leave out what/)]);
    }
  });
});
