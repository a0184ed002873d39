// What in a study's files an author may not mean to publish. It goes by names and patterns.

/** A kind of text, and the files that may hold it. */
export interface PrivateText {
  kind: string;
  files: string[];
}

interface Sign {
  kind: string;
  inName?: RegExp;
  inText?: RegExp;
  /** It is sought in the tool's own documents too. Their keys would pass for the other signs. */
  inDocuments?: boolean;
}

export interface SearchedFile {
  name: string;
  bytes: Iterable<Uint8Array>;
  /** False for a plan, a lock, claims and results. */
  isData: boolean;
}

/** A key of JSON or a short string of a pickle, or else a name in a table's first line. */
function field(names: string): RegExp {
  const asKey = `"(?:${names})"\\s*:|\\x8c[\\x01-\\x1f](?:${names})\\x94`;
  const asColumn = `^(?:[^\\n{]{0,2000}[,;\\t])?"?(?:${names})"?[,;\\t\\r\\n]`;
  return new RegExp(`${asKey}|${asColumn}`, "i");
}

const SIGNS: Sign[] = [
  {
    kind: "what looks like a key or a token",
    inDocuments: true,
    inText: /\b(sk-[\w-]{24,}|gh[pousr]_\w{30,}|hf_[A-Za-z0-9]{30,}|AKIA[A-Z0-9]{16})|PRIVATE KEY-/,
  },
  {
    kind: "prompts",
    inName: /(^|\/)(candidates\.json|gepa_state\.bin)$|(^|\/)components\/|prompt[^/]*$/i,
    inText: field("\\w{0,30}prompts?|instructions?|new_instructions|arguments|gen_args_0"),
  },
  {
    kind: "code",
    inName: /\.(diff|patch|py)$/i,
    inText: new RegExp(`diff --git |${field("code|patch|model_patch|diff").source}`),
  },
  {
    kind: "prompts or code in a report made with --include-text",
    inDocuments: true,
    inText: /"edit":\s*\{\s*"(patch|components)":/,
  },
  {
    kind: "transcripts or a model's answers",
    inName: /(^|\/)predictions\/.*\.md$|traj|transcript|generated_best_outputs/i,
    inText: field(
      "messages|traj|trajectory|resps|responses?|completion|output|reasoning|feedback_text",
    ),
  },
  {
    kind: "the text of tasks or of an edit's goal",
    inText: field("problem_statement|question|doc|input|intent|query|goal"),
  },
  {
    kind: "an agent's memory",
    inName: /memor(y|ies)|workflow/i,
    inText: field("memory|memory_items|memories"),
  },
  { kind: "free text, such as logs or an agent's notes", inName: /\.(txt|log)$/i },
  {
    kind: "paths on somebody's machine",
    inDocuments: true,
    inText: /(?<![\w.])\/(home|Users|root|mnt|scratch|data|workspace)\/[\w.-]+|\b[A-Z]:\\+Users\\/,
  },
  {
    kind: "email addresses",
    inDocuments: true,
    inText: /\w@[a-z][a-z0-9-]{1,60}(\.[a-z0-9-]{1,60}){0,3}\.(com|org|edu|net|io|ai|uk|de|cn)\b/,
  },
  {
    kind: "compressed content, which was not searched",
    inName: /\.(eval|xlsx|parquet|gz|zip|zst)$/i,
  },
];

/** Enough to find a sign that lies across two chunks. */
const OVERLAP = 256;

export function privateTextIn(files: readonly SearchedFile[]): PrivateText[] {
  const found = files.map((file) => ({ name: file.name, signs: signsIn(file) }));
  return SIGNS.map((sign) => ({
    kind: sign.kind,
    files: found.filter(({ signs }) => signs.has(sign)).map(({ name }) => name),
  })).filter(({ files }) => files.length > 0);
}

function signsIn({ name, bytes, isData }: SearchedFile): Set<Sign> {
  const sought = SIGNS.filter(({ inDocuments }) => isData || inDocuments);
  const signs = new Set(sought.filter(({ inName }) => inName?.test(name)));
  let carried = "";
  for (const chunk of bytes) {
    const text = carried + Buffer.from(chunk).toString("latin1");
    for (const sign of sought) if (!signs.has(sign) && sign.inText?.test(text)) signs.add(sign);
    // The line break keeps a later chunk from passing for a table's first line.
    carried = `\n${text.slice(-OVERLAP)}`;
  }
  return signs;
}
