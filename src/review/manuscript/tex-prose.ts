// LaTeX to the text that a reader sees, roughly. No command is expanded or run, and every line
// break is kept, so that a line of the text is the same line of the file.
import { InputError } from "../../model/problems.js";

export interface TexProse {
  text: string;
  /** The files that it reads, as it names them. */
  includes: { name: string; line: number }[];
  /** The lines that end in the comment `directedness: ignore`. */
  ignoredLines: Set<number>;
}

/** Stands where something was left out, so that the numbers on either side don't join up. */
const GAP = "…";

function byName<Value>(...groups: [names: string, value: Value][]): Map<string, Value> {
  return new Map(
    groups.flatMap(([names, value]) => names.split(" ").map((name) => [name, value] as const)),
  );
}

/** How many of a command's first arguments are not prose. */
const SKIPPED_ARGUMENTS = byName(
  [
    "result resultis label path doi nolinkurl hyperlink hypertarget bibitem bibliography bibliographystyle addbibresource",
    1,
  ],
  [
    "documentclass usepackage RequirePackage includegraphics graphicspath geometry hypersetup captionsetup",
    1,
  ],
  ["tikzset pgfplotsset lstset sisetup setlist lstinputlisting texttt date", 1],
  [
    "vspace hspace linespread setstretch scalebox rotatebox raisebox parbox adjustbox cline cmidrule",
    1,
  ],
  ["color textcolor cellcolor rowcolor colorbox phantom hphantom vphantom", 1],
  [
    "defineresult setlength addtolength setcounter addtocounter resizebox rule fontsize multicolumn multirow colorlet newcolumntype",
    2,
  ],
  ["definecolor specialrule", 3],
);

/** How many arguments after an environment's name set its layout. */
const LAYOUT_ARGUMENTS = byName(
  ["tabular longtable array minipage subfigure subtable adjustbox spacing multicols column", 1],
  ["tabularx tabular* tabulary wrapfigure wraptable", 2],
);

const NOT_PROSE = new Set(
  "verbatim verbatim* Verbatim lstlisting minted comment thebibliography tikzpicture picture filecontents filecontents* CCSXML".split(
    " ",
  ),
);

const SYMBOLS = byName(
  ["% percent", "%"],
  ["lt textless ll", "<"],
  ["gt textgreater", ">"],
  ["le leq leqslant", "≤"],
  ["ge geq geqslant", "≥"],
  ["approx simeq", "≈"],
  ["times cdot", "×"],
  ["pm", "±"],
  ["textminus", "-"],
  ["alpha", "α"],
  ["_", "_"],
  ["S", "§"],
  // A length is then a number with a unit, and a price has a mark.
  ["linewidth textwidth columnwidth textheight baselineskip hsize paperwidth tabcolsep", "pt "],
  ["$ pounds euro", "¤"],
  ["\\ cr tabularnewline", ` ${GAP} `],
  // These change only how their argument looks, which may be part of a number.
  [
    "textbf textit textrm textsf emph underline text mathbf mathrm mathit boldsymbol bm mbox ensuremath num left right ( ) !",
    "",
  ],
);

const REFERENCE = /cite|^(?:[cC]|eq|auto|page|name|v|sub|[cC]page)?ref$/;
const INCLUDES = ["input", "include", "subfile"];
const DEFINITIONS = ["newcommand", "renewcommand", "providecommand", "def", "gdef"];

const TOKEN = /\\(?:([A-Za-z@]+)\*?|([^]))|%.*|-{2,3}|\}\{|[{}$~]|[^\\%{}$~-]+|[^]/y;
const IGNORE_MARK = /^%+\s*directedness:\s*ignore\b/;
/** The name and the value of a macro that sets the layout, such as `\arraystretch`. */
const LAYOUT_SETTING =
  /\{?\\[A-Za-z]*(?:stretch|fraction|width|height|scale|sep|version)\}?\s*\{[^{}]*\}/iy;
const OPTION = /[ \t]*\[[^\]]{0,2000}\]/y;
const TEX_CONDITIONAL = /%.*|\\(?:[A-Za-z@]+|[^])/g;

const PLAIN = new Map([
  ["{", ""],
  ["}", ""],
  ["$", ""],
  ["}{", " "],
  ["~", " "],
  ["--", "–"],
  ["---", " — "],
]);

export function texProse(source: string, file: string): TexProse {
  return new ProseReader(source.replace(/\r\n?/g, "\n"), file).read();
}

class ProseReader {
  private position = 0;
  private line = 1;
  private readonly includes: TexProse["includes"] = [];
  private readonly ignoredLines = new Set<number>();

  constructor(
    private readonly source: string,
    private readonly file: string,
  ) {}

  read(): TexProse {
    const parts: string[] = [];
    while (this.position < this.source.length) {
      const start = this.position;
      const text = this.readToken();
      const breaks = this.source.slice(start, this.position).split("\n").length - 1;
      parts.push(text.includes("\n") ? text : text + "\n".repeat(breaks));
      this.line += breaks;
    }
    return { text: parts.join(""), includes: this.includes, ignoredLines: this.ignoredLines };
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.position;
    const match = pattern.exec(this.source);
    if (match) this.position = pattern.lastIndex;
    return match;
  }

  private readToken(): string {
    const [token, word, symbol] = this.take(TOKEN)!;
    const command = word ?? symbol;
    if (command !== undefined) return this.readCommand(command);
    if (!token.startsWith("%")) return PLAIN.get(token) ?? token;
    if (IGNORE_MARK.test(token)) this.ignoredLines.add(this.line);
    return "";
  }

  private readCommand(name: string): string {
    if (name === "begin") return this.readEnvironment();
    if (name === "iffalse") return this.skipFalseBranch();
    if (name === "end") {
      if (this.readArgument() === "document") this.position = this.source.length;
      return GAP;
    }
    if (name === "verb" || name === "lstinline") {
      this.take(/(?:\[[^\]\n]*\])?(?:\{[^}\n]*\}|([^\s{])(?:(?!\1).)*\1)/y);
      return GAP;
    }
    if (name === "url" || name === "href") {
      // A percent sign in an address starts no comment.
      this.take(/\{[^{}\n]*\}/y);
      return GAP;
    }
    if (INCLUDES.includes(name) || name === "import" || name === "subimport") {
      return this.readInclude(name);
    }
    if (DEFINITIONS.includes(name)) {
      this.take(LAYOUT_SETTING);
      return GAP;
    }
    const skipped = REFERENCE.test(name) ? 1 : SKIPPED_ARGUMENTS.get(name);
    if (skipped === undefined) return SYMBOLS.get(name) ?? " ";
    this.skipArguments(skipped);
    return GAP;
  }

  private readInclude(command: string): string {
    const first = this.readArgument() ?? this.take(/[ \t]+([^\s%{}\\]+)/y)?.[1];
    const name = INCLUDES.includes(command) ? first : `${first}/${this.readArgument()}`;
    if (name !== undefined) this.includes.push({ name: name.trim(), line: this.line });
    return GAP;
  }

  private readEnvironment(): string {
    const name = this.readArgument() ?? "";
    if (!NOT_PROSE.has(name)) {
      this.skipArguments(LAYOUT_ARGUMENTS.get(name) ?? 0);
      return GAP;
    }
    const end = `\\end{${name}}`;
    const endsAt = this.source.indexOf(end, this.position);
    if (endsAt < 0) throw this.unclosed(`\\begin{${name}}`, end);
    this.position = endsAt + end.length;
    return GAP;
  }

  private skipFalseBranch(): string {
    // In \let\ifdraft\iffalse, it opens no branch.
    if (
      /\\let\s*\\[A-Za-z@]+\s*=?\s*\\iffalse$/.test(
        this.source.slice(Math.max(0, this.position - 80), this.position),
      )
    ) {
      return GAP;
    }
    let depth = 1;
    while (depth > 0) {
      const token = this.take(TEX_CONDITIONAL)?.[0];
      if (token === undefined) throw this.unclosed("\\iffalse", "\\fi");
      if (token === "\\fi" || (token === "\\else" && depth === 1)) depth--;
      else if (/^\\if(?!f$|thenelse$)/.test(token)) depth++;
    }
    return GAP;
  }

  private skipArguments(count: number): void {
    for (let argument = 0; argument < count; argument++) {
      while (this.take(OPTION));
      // The first argument of \setlength is often a command without braces.
      if (this.readArgument() === undefined) this.take(/\\[A-Za-z]+(?=\{)/y);
    }
  }

  /** What the next braces hold, if braces come next. */
  private readArgument(): string | undefined {
    if (!this.take(/[ \t]*\{/y)) return undefined;
    const start = this.position;
    let depth = 1;
    while (depth > 0) {
      const token = this.take(/\\[^]|%.*|[{}]/g)?.[0];
      if (token === undefined) throw this.unclosed("a brace", "}");
      if (token === "{") depth++;
      if (token === "}") depth--;
    }
    return this.source.slice(start, this.position - 1);
  }

  private unclosed(opening: string, closing: string): InputError {
    return new InputError(
      `${this.file}, line ${this.line}`,
      `${opening} is never closed, so the text after it can't be read.`,
      `Add the ${closing}.`,
    );
  }
}
