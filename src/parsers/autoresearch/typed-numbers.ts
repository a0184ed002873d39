// Reads a column of scores as a model types them: 0.9979, 85.2%, 3,818 µs, N/A.
import { InputError, type Warn } from "../../model/problems.js";
import { quote } from "../../model/text.js";
import { warnOfLines } from "./experiment.js";

const NO_SCORE =
  /^(?:|[-–—?]+|#?n\/?a|none|null|nan|[-+]?inf(?:inity)?|crash|fail(?:ed)?|timeout|err(?:or)?|oom)$/i;

const NUMBER =
  /^(?<sign>[-+−]?)(?<currency>[$€£]?)(?<digits>[\d.,]*\d\.?)(?<exponent>e[-+]?\d+)?\s*(?<unit>%|[\p{L}/]{1,12})?$/iu;

const WITH_POINT = /^(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)?(?:\.\d*)?$/;
const WITH_COMMA = /^(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+(?=,))(?:,\d+)?$/;

export interface TypedCell {
  line: number;
  text: string;
}

interface TypedNumber extends TypedCell {
  sign: number;
  digits: string;
  exponent: string;
  unit: string;
}

export function isNoScore(text: string): boolean {
  return NO_SCORE.test(text);
}

/** Whether a cell is meant as a number, though it may be none that we read. A date or a hash is not. */
export function looksNumeric(text: string): boolean {
  const isDateOrHash = /^\d{4}-\d\d-\d\d|^\d+:\d\d|^(?=.*[a-f])[\da-f]{7,40}$/.test(text);
  return /^[-+−~≈<>$€£.]{0,3}\d/.test(text) && !isDateOrHash;
}

/** The scores by line. Units and commas are judged over the whole column. */
export function readScores(
  cells: readonly TypedCell[],
  file: string,
  warn: Warn,
): Map<number, number> {
  const numbers = cells.filter(({ text }) => !isNoScore(text)).map((cell) => partsOf(cell, file));
  checkOneUnit(numbers, file);
  const hasDecimalCommas = usesDecimalCommas(numbers, file, warn);
  return new Map(
    numbers.map(({ line, sign, digits, exponent }) => {
      const plain = hasDecimalCommas
        ? digits.replaceAll(".", "").replace(",", ".")
        : digits.replaceAll(",", "");
      return [line, sign * Number(plain + exponent)];
    }),
  );
}

function partsOf(cell: TypedCell, file: string): TypedNumber {
  const parts = NUMBER.exec(cell.text)?.groups;
  if (!parts) throw notANumber(cell, file);
  const { sign, currency, digits, exponent = "", unit = "" } = parts;
  const isNegative = sign === "-" || sign === "−";
  return { ...cell, sign: isNegative ? -1 : 1, digits: digits!, exponent, unit: unit || currency! };
}

function notANumber({ line, text }: TypedCell, file: string): InputError {
  // Anything longer may be a description, which no message shows.
  const cell = text.length <= 24 ? `the score ${quote(text)}` : "the score";
  return new InputError(
    `${file}, line ${line}`,
    `${cell} can't be read as one number.`,
    "Write it as in 1234.5, or as N/A if there is none. If another column holds the score, name " +
      "it with --metric.",
  );
}

function checkOneUnit(numbers: readonly TypedNumber[], file: string): void {
  // Zero is the same in every unit.
  const [first, ...rest] = numbers.filter(({ digits }) => /[1-9]/.test(digits));
  const other = rest.find(({ unit }) => unit !== first!.unit);
  if (!other) return;
  throw new InputError(
    `${file}, line ${other.line}`,
    `the score ${quote(other.text)} is not in the unit of ${quote(first!.text)}, on line ${first!.line}.`,
    "Write every score in one unit.",
  );
}

function usesDecimalCommas(numbers: readonly TypedNumber[], file: string, warn: Warn): boolean {
  const misfit = numbers.find(({ digits }) => !WITH_POINT.test(digits));
  const fitsCommas = numbers.every(({ digits }) => WITH_COMMA.test(digits));
  if (misfit && !fitsCommas) throw notANumber(misfit, file);
  if (!misfit && fitsCommas) {
    warnOfLines(
      warn,
      "A comma in a score was read as separating thousands. If it is a decimal comma, write a point.",
      file,
      numbers.filter(({ digits }) => digits.includes(",")),
    );
  }
  return misfit !== undefined;
}
