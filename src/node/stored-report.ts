import { copyFileSync, existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { isLitter } from "../io/source.js";
import { FIGURE_FORMATS, type FigureFormat } from "../model/figure-settings.js";
import { unreadable } from "./bad-paths.js";
import { MANIFEST, readManifest } from "./manifest.js";
import { isFolder } from "./plain-files.js";

export const RESULTS_FILE = "results.json";

const COUNTS_FILE = "counts.csv";

const REPORT_FOLDERS = ["figures", "tables"];

/** What a system leaves in any folder that somebody has looked at. */
const SYSTEM_FILES = [".DS_Store", "Thumbs.db", "desktop.ini"];

export interface StoredReport {
  folder: string;
  /** What is there, apart from the results. A folder that no report has is one entry, ending in a slash. */
  present: string[];
  /** What the folder's manifest says was written, apart from the results. */
  written: string[];
}

/** The folder of a report, which is given as that folder or as its results.json. */
export function reportFolderOf(path: string): string {
  return /\.json$/i.test(path) ? dirname(path) : path;
}

/** Results that were saved by themselves have no report, whatever lies beside them. */
export function storedReportAt(path: string): StoredReport {
  const folder = isFolder(path) ? path : dirname(path);
  const isNotResults = (name: string): boolean => name !== RESULTS_FILE;
  const written = [...readManifest(folder).keys()].filter(isNotResults);
  const present = entriesOf(folder, REPORT_FOLDERS).filter(isNotResults);
  const hasReport = isFolder(path) || written.length > 0 || present.some(isReportPath);
  return { folder, present: hasReport ? present : [], written };
}

/** Copies a report without the files that somebody else put there. */
export function copyStoredReport(path: string, target: string): void {
  const { folder, present, written } = storedReportAt(path);
  const names = present.filter((name) =>
    written.length > 0 ? written.includes(name) : isReportPath(name) || name === COUNTS_FILE,
  );
  if (written.length > 0) names.push(MANIFEST);
  mkdirSync(target, { recursive: true });
  copyFileSync(path === folder ? join(folder, RESULTS_FILE) : path, join(target, RESULTS_FILE));
  for (const name of names) {
    mkdirSync(dirname(join(target, name)), { recursive: true });
    copyFileSync(join(folder, name), join(target, name));
  }
}

/** Whether a file of this name is a report's. Counts may as well be data. */
export function isReportPath(name: string): boolean {
  return /^(index\.html|report\.md|macros\.tex|methods\.(tex|md)|references\.bib|(figures|tables)\/[^/]+)$/.test(
    name,
  );
}

/** A format counts if a figure is in it. A picture of the author's own has no SVG beside it. */
export function figureFormatsIn(paths: readonly string[]): FigureFormat[] {
  const files = new Set(paths);
  const isFigureIn = (format: string, file: string): boolean =>
    file.startsWith("figures/") &&
    file.endsWith(`.${format}`) &&
    ["svg", "vl.json", "tex"].some((other) => files.has(file.slice(0, -format.length) + other));
  return FIGURE_FORMATS.filter((format) => paths.some((file) => isFigureIn(format, file)));
}

/** The formats of the figures that the tool last wrote to a folder, if it wrote any. */
export function formatsLastWritten(folder: string): FigureFormat[] {
  return isFolder(folder) ? figureFormatsIn([...readManifest(folder).keys()]) : [];
}

/** A folder's files, with those inside `entered`. Any other folder is one entry, ending in a slash. */
export function entriesOf(folder: string, entered: readonly string[]): string[] {
  return namesIn(folder).flatMap((name) => {
    const path = join(folder, name);
    if (!existsSync(path)) return [];
    const stats = statSync(path);
    if (stats.isFile()) return name;
    if (!stats.isDirectory() || !entered.includes(name)) return `${name}/`;
    return entriesOf(path, []).map((inner) => `${name}/${inner}`);
  });
}

function namesIn(folder: string): string[] {
  const matters = (name: string): boolean =>
    name !== MANIFEST && !isLitter(name) && !SYSTEM_FILES.includes(name);
  try {
    return readdirSync(folder).filter(matters).sort();
  } catch (error) {
    throw unreadable(folder, error);
  }
}
