// Reads a LaTeX manuscript, and the files that it names inside its own folder.
import { realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isWithin, routeOf } from "../io/routes.js";
import { InputError } from "../model/problems.js";
import { isFromReport, type Manuscript } from "../review/manuscript/manuscript-check.js";
import { texProse } from "../review/manuscript/tex-prose.js";
import { readTextFile } from "./text-file.js";

const OUTSIDE = "it lies outside the manuscript's folder.";

export async function readManuscript(mainFile: string): Promise<Manuscript> {
  const mainText = await readTex(mainFile);
  if (mainText.trim() === "") {
    throw new InputError(mainFile, "it is empty.", "Give the manuscript's main file.");
  }
  if (isFromReport(mainText)) {
    throw new InputError(
      mainFile,
      "a report wrote this file.",
      "Give the manuscript that reads it.",
    );
  }
  const folder = realpathSync(dirname(mainFile));
  const manuscript: Manuscript = {
    file: basename(mainFile),
    written: [],
    generated: [],
    unread: [],
  };
  const seen = new Set([realpathSync(mainFile)]);

  async function add(file: string, text: string): Promise<void> {
    if (isFromReport(text)) {
      manuscript.generated.push({ file, text });
      return;
    }
    const prose = texProse(text, join(dirname(mainFile), file));
    manuscript.written.push({ file, prose });
    for (const { name, line } of prose.includes) {
      const found = findIncluded(name, folder, dirname(file));
      if ("reason" in found) {
        manuscript.unread.push({ name, file, line, reason: found.reason });
      } else if (!seen.has(found.path)) {
        seen.add(found.path);
        const included = routeOf(folder, found.path);
        await add(included, await readTex(join(dirname(mainFile), included)));
      }
    }
  }
  await add(manuscript.file, mainText);
  return manuscript;
}

async function readTex(file: string): Promise<string> {
  const text = await readTextFile(file, "manuscript");
  if (!text.includes("\0")) return text;
  throw new InputError(file, "it is not text.", "Give the manuscript's LaTeX source.");
}

/** LaTeX looks from the main file's folder, and tries `.tex` first. Some packages look beside the file. */
function findIncluded(
  written: string,
  folder: string,
  beside: string,
): { path: string } | { reason: string } {
  if (/[\\#]/.test(written)) return { reason: "its name needs a macro to be expanded." };
  const name = written.replace(/^"(.*)"$/, "$1");
  if (!isWithin(folder, resolve(folder, beside, name))) return { reason: OUTSIDE };
  const paths = [folder, join(folder, beside)]
    .flatMap((start) => [resolve(start, `${name}.tex`), resolve(start, name)])
    .filter((path) => isWithin(folder, path));
  const found = paths.find(isFile);
  if (found === undefined) return { reason: "there is no such file in the manuscript's folder." };
  // A link may lead out of the folder.
  const path = realpathSync(found);
  return isWithin(folder, path) ? { path } : { reason: OUTSIDE };
}

/** A name that is too long, or that leads through a file, is no file either. */
function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
