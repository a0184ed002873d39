// The words that programs write in a cell for true, false, a missing value and an error.

/** What a spreadsheet saves as CSV for true and false depends on the language that it is set to. */
const BOOLEANS: [yes: string, no: string][] = [
  ["true", "false"],
  ["t", "f"],
  ["yes", "no"],
  ["y", "n"],
  ["pass", "fail"],
  ["passed", "failed"],
  ["WAHR", "FALSCH"],
  ["VRAI", "FAUX"],
  ["VERDADERO", "FALSO"],
  ["VERDADEIRO", "FALSO"],
  ["VERO", "FALSO"],
  ["WAAR", "ONWAAR"],
  ["SANT", "FALSKT"],
  ["SAND", "FALSK"],
  ["SANN", "USANN"],
  ["TOSI", "EPÄTOSI"],
  ["PRAWDA", "FAŁSZ"],
  ["PRAVDA", "NEPRAVDA"],
  ["IGAZ", "HAMIS"],
  ["DOĞRU", "YANLIŞ"],
  ["ИСТИНА", "ЛОЖЬ"],
];

/** The keys are in lower case. */
export const TRUTH = new Map<string, boolean>();
for (const [yes, no] of BOOLEANS) TRUTH.set(yes.toLowerCase(), true).set(no.toLowerCase(), false);

/** A spreadsheet's "not available", in English, German, the Romance languages and Dutch. */
const NOT_AVAILABLE = ["#N/A", "#NV", "#N/D", "#N/B"];

/** What stands for a missing number or flag, in lower case. */
export const MISSING = new Set(
  ["", "NA", "N/A", "<NA>", "NaN", "null", "None", ...NOT_AVAILABLE].map((word) =>
    word.toLowerCase(),
  ),
);

/** Fewer words stand for missing text, since "none" or "n/a" may well be a name. */
export function isMissingText(cell: string): boolean {
  return cell === "" || cell === "NA" || cell === "<NA>" || NOT_AVAILABLE.includes(cell);
}

/** A spreadsheet's error in any language, such as #REF!, #DIV/0! or #NAME?. */
export const SHEET_ERROR = /^#[¡¿]?\p{Lu}+(\/0)?[!?]$/u;
