// A list in a cell, as Python, NumPy, R or JSON prints one. It is taken apart as text, never evaluated.
import { splitAtCommas } from "../../model/text.js";

const EMPTY_LIST = /^(\[\s*\]|\(\)|\{\}|(set|c|list)\(\)|(character|integer|numeric)\(0\))$/;
const LIST = /^(?:\[(.*)\]|\{(.*)\}|(?:c|list)?\((.*)\))$/s;
/** NumPy 2 prints its scalars as np.int64(3) or np.str_('a'). */
const NUMPY_SCALAR = /np\.\w+\(('[^']*'|"[^"]*"|[^()]*)\)/g;
/** An item is quoted or bare, and NumPy puts no commas between them. */
const ITEM = /'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|([^\s,]+)/gs;
const MISSING_ITEM = /^(None|null|nan|NaN|NA|<NA>)$/;
const R_RANGE = /^(\d+):(\d+)$/;

export function isEmptyList(cell: string): boolean {
  return EMPTY_LIST.test(cell);
}

/** The ids in a printed list, or undefined if the cell is none. */
export function printedList(cell: string, tasks: ReadonlySet<string>): string[] | undefined {
  if (isEmptyList(cell)) return [];
  const match = LIST.exec(cell);
  if (match) return itemsIn(match[1] ?? match[2] ?? match[3]!);
  // Without brackets, only the items show that it is a list.
  const items = rangeIn(cell, tasks.size) ?? splitAtCommas(cell);
  return items.every((item) => tasks.has(item)) ? items : undefined;
}

function itemsIn(text: string): string[] {
  const matches = [...text.replace(NUMPY_SCALAR, "$1").matchAll(ITEM)];
  return matches.flatMap(([, singleQuoted, doubleQuoted, bare]) => {
    if (bare === undefined) return unescaped(singleQuoted ?? doubleQuoted!) || [];
    // R marks an integer with an L.
    return MISSING_ITEM.test(bare) ? [] : bare.replace(/^(\d+)L$/, "$1");
  });
}

function unescaped(text: string): string {
  const plain = text.replace(/\\(?:u([\da-f]{4})|(.))/gi, (_, code?: string, character?: string) =>
    code === undefined ? character! : String.fromCharCode(parseInt(code, 16)),
  );
  return plain.normalize().trim();
}

/** R prints c(3, 4, 5) as 3:5. */
function rangeIn(cell: string, longest: number): string[] | undefined {
  const ends = R_RANGE.exec(cell)?.slice(1).map(Number);
  if (!ends) return undefined;
  const first = Math.min(...ends);
  const length = Math.max(...ends) - first + 1;
  if (!(length <= longest)) return undefined;
  return Array.from({ length }, (_, index) => String(first + index));
}
