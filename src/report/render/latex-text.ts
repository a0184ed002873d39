import { printable } from "../number-text.js";

const COMMANDS = new Map(
  Object.entries({
    "\\": "\\textbackslash{}",
    "~": "\\textasciitilde{}",
    "^": "\\textasciicircum{}",
    "|": "\\textbar{}",
    "<": "\\textless{}",
    ">": "\\textgreater{}",
    '"': "\\texttt{\\char34}",
    "`": "\\textasciigrave{}",
    "−": "\\ensuremath{-}",
    "±": "\\ensuremath{\\pm}",
    "×": "\\ensuremath{\\times}",
    "–": "--",
    "…": "\\dots{}",
    // A row may start with these, and the line break before it would read them as its argument.
    "[": "{[}",
    "*": "{*}",
  }),
);
/** The accented letters that pdfLaTeX knows with its default fonts. */
const LATIN = /[À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿ]/;

/** Anything but printable ASCII, and the ASCII characters that mean something to LaTeX. */
const SPECIAL = /[^ -~]|[\\~^|<>"`[*#$%&_{}]/gu;
/** A hyphen that starts a number, at the start of the text or after a space or an opening bracket. */
const MINUS_SIGN = /(?<=^|[ (]|\{\[\})-(?=\d)/g;

/** Escapes text, so that it stays text. */
export function latex(text: string): string {
  return printable(text).replace(SPECIAL, escapeCharacter).replace(MINUS_SIGN, "\\ensuremath{-}");
}

/** Whether pdfLaTeX can print a character with its default fonts. */
export function isInLatexFonts(character: string): boolean {
  return character <= "~" || COMMANDS.has(character) || LATIN.test(character);
}

/** A character that pdfLaTeX lacks shows as its code point there, and as itself in XeLaTeX and LuaLaTeX. */
function escapeCharacter(character: string): string {
  const command = COMMANDS.get(character);
  if (command !== undefined) return command;
  if (character <= "~") return `\\${character}`;
  if (LATIN.test(character)) return character;
  const code = character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0");
  return `\\ifdefined\\Umathcode\\symbol{"${code}}\\else{[}U+${code}]\\fi{}`;
}
