import { dirname, isAbsolute, join } from "node:path";
import {
  isNode,
  isPair,
  isScalar,
  Lexer,
  LineCounter,
  parseDocument,
  Parser,
  visit,
  type Document,
} from "yaml";
import { reasonOf } from "../io/source.js";
import { checkLimit } from "../model/limits.js";
import { InputError } from "../model/problems.js";
import type { KeyPath, Locate } from "./locate.js";

/**
 * Parses the text of a file in YAML or JSON. A number stays as it was written, `007` or `0.50`,
 * unless `isNumeric` says of its keys that it is one.
 */
export function parseYaml(
  text: string,
  file: string,
  isNumeric: (keys: string[]) => boolean,
): { data: unknown; locate: Locate } {
  const source = text.replace(/\r\n?/g, "\n");
  checkDepth(source, file);
  const lineCounter = new LineCounter();
  const document = parseDocument(source, {
    lineCounter,
    prettyErrors: false,
    logLevel: "error",
  });
  const lineAt = (offset = 0): string => `${file}, line ${lineCounter.linePos(offset).line || 1}`;
  const flaw = document.errors[0] ?? document.warnings[0];
  if (flaw)
    throw new InputError(lineAt(flaw.pos[0]), `${flaw.message}.`, "Correct the YAML there.");

  visit(document, {
    Scalar(_, node, ancestors) {
      if (typeof node.value !== "number") return;
      const keys = ancestors.filter(isPair).map(({ key }) => String(isScalar(key) && key.value));
      if (!isNumeric(keys)) node.value = node.source;
    },
  });
  try {
    const data: unknown = document.toJS();
    // An alias can make a part contain itself.
    JSON.stringify(data);
    return { data, locate: (path) => lineAt(offsetOf(document, path)) };
  } catch (error) {
    throw new InputError(file, `${reasonOf(error).split("\n")[0]}.`, "Write it without aliases.");
  }
}

/** Building the document recurses, so its depth is checked on the way in, token by token. */
function checkDepth(source: string, file: string): void {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(source)) {
    // The parser advances only as what it yields is taken.
    Array.from(parser.next(lexeme));
    // Its stack also holds the document and the value at hand.
    checkLimit("nesting", parser.stack.length - 2, file);
  }
}

/** Where a key stands or, if it is missing, the nearest thing around it. */
function offsetOf(document: Document, path: KeyPath): number | undefined {
  const node = document.getIn(path, true);
  if (isNode(node)) return node.range?.[0];
  return path.length > 0 ? offsetOf(document, path.slice(0, -1)) : undefined;
}

/** A path in a file, which is relative to that file, as one from the working folder. */
export function pathFrom(file: string, written: string): string {
  const path = written.replaceAll("\\", "/");
  return isAbsolute(path) ? path : join(dirname(file), path);
}
