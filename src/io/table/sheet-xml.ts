// What read-excel-file doesn't tell of a workbook is taken from its XML.
import type { Source } from "../source.js";
import { readBytes } from "../whole-file.js";
import { openZip } from "../zip.js";

export interface SheetXml {
  xml: string;
  /** Whether the workbook asks to be computed when opened, as libraries that compute nothing do. */
  awaitsComputing: boolean;
}

const SHEET_TAG = /<(?:\w+:)?sheet\s[^>]*>/g;

/** Whether each sheet is hidden, in the workbook's order. */
export function hiddenSheets(workbook: Buffer, label: string): Promise<boolean[]> {
  return withWorkbook(workbook, label, (_, workbookXml) =>
    Promise.resolve(sheetTags(workbookXml).map((tag) => /\bstate="(very)?hidden"/i.test(tag))),
  );
}

/** `position` is the sheet's place in the workbook, counted from 0. */
export function sheetXml(workbook: Buffer, position: number, label: string): Promise<SheetXml> {
  return withWorkbook(workbook, label, async (zip, workbookXml) => {
    // The workbook gives each sheet an id, and its list of relationships gives the id a file.
    const quotedId = /:id=("[^"]+")/.exec(sheetTags(workbookXml)[position] ?? "")?.[1];
    const relationships = await readXml(zip, "xl/_rels/workbook.xml.rels");
    const relationship = relationships.split("<").find((tag) => tag.includes(`Id=${quotedId}`));
    const target = /Target="(?:\/xl\/)?([^"]+)"/.exec(relationship ?? "")?.[1];
    return {
      xml: target === undefined ? "" : await readXml(zip, `xl/${target}`),
      awaitsComputing: /\bfullCalcOnLoad="(1|true)"/.test(workbookXml),
    };
  });
}

async function withWorkbook<Result>(
  workbook: Buffer,
  label: string,
  use: (zip: Source, workbookXml: string) => Promise<Result>,
): Promise<Result> {
  const zip = await openZip(label, workbook);
  try {
    return await use(zip, await readXml(zip, "xl/workbook.xml"));
  } finally {
    zip.close();
  }
}

function sheetTags(workbookXml: string): string[] {
  return workbookXml.match(SHEET_TAG) ?? [];
}

async function readXml(zip: Source, path: string): Promise<string> {
  const bytes = await readBytes(zip, path);
  return bytes.toString();
}
