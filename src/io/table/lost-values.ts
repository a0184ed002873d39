// read-excel-file reads #DIV/0!, or a formula that was never computed, as an empty cell. That
// would pass for a task that wasn't evaluated, so such cells are looked for in the sheet's XML.
import { InputError } from "../../model/problems.js";
import type { Source } from "../source.js";
import { readBytes } from "../whole-file.js";
import { openZip } from "../zip.js";

/** Captures the attributes and the error of a cell that holds one. #N/A does mean missing. */
const ERROR_CELL = /<(?:\w+:)?c\s([^>]*\bt="e"[^>]*)>(?:(?!<\/(?:\w+:)?c>).)*?>(#(?!N\/A)[^<]*)</s;
/** Captures the attributes of a cell that has a formula but no value. */
const VALUELESS_FORMULA = /<c\s([^>]*)><f[^>]*>[^<]*<\/f>(?:<v\s*\/>|<v><\/v>)?<\/c>/g;
const SHEET_ID = /<(?:\w+:)?sheet\s[^>]*:id=("[^"]+")/g;

/** `position` is the sheet's place in the workbook, counted from 0. */
export async function refuseLostValues(
  workbook: Buffer,
  position: number,
  label: string,
): Promise<void> {
  const zip = await openZip(label, workbook);
  const xml = await sheetXml(zip, position).finally(() => zip.close());

  const errorCell = ERROR_CELL.exec(xml);
  if (errorCell) {
    throw new InputError(
      cellLabel(label, errorCell[1]!),
      `it holds the error ${errorCell[2]}.`,
      "Correct or empty the cell.",
    );
  }
  for (const [, attributes] of xml.matchAll(VALUELESS_FORMULA)) {
    // A formula whose result is empty text is marked as text.
    if (attributes!.includes('t="str"')) continue;
    throw new InputError(
      cellLabel(label, attributes!),
      "its formula has never been computed.",
      "Open the workbook in a spreadsheet and save it.",
    );
  }
}

/** The workbook gives each sheet an id, and its list of relationships gives the id a file. */
async function sheetXml(zip: Source, position: number): Promise<string> {
  const workbookXml = await readXml(zip, "xl/workbook.xml");
  const quotedId = [...workbookXml.matchAll(SHEET_ID)][position]?.[1];
  const relationships = await readXml(zip, "xl/_rels/workbook.xml.rels");
  const relationship = relationships.split("<").find((tag) => tag.includes(`Id=${quotedId}`));
  const target = /Target="(?:\/xl\/)?([^"]+)"/.exec(relationship ?? "")?.[1];
  return target === undefined ? "" : readXml(zip, `xl/${target}`);
}

async function readXml(zip: Source, path: string): Promise<string> {
  const bytes = await readBytes(zip, path);
  return bytes.toString();
}

function cellLabel(sheetLabel: string, attributes: string): string {
  return `${sheetLabel}, cell ${/\br="(\w+)"/.exec(attributes)?.[1]}`;
}
