// Agent Workflow Memory's text, for WebArena and for Mind2Web.

/** A heading with the text under it. */
interface Entry {
  text: string;
  steps: string[];
  isExample: boolean;
  /** Its actions that give no step. */
  unreadActions: number;
}

interface WorkflowText {
  entries: Entry[];
  /** The actions that stand under no heading. */
  strayActions: number;
}

/** These actions take typed values or coordinates, and no element. */
const NO_ELEMENT =
  /^(send_msg_to_user|report_infeasible|goto|go_back|go_forward|scroll|noop|stop|new_tab|tab_\w+|keyboard_\w+|mouse_\w+)$/;
/** Captures a call's name, and its first argument in single quotes, in double quotes or bare. */
const CALL = /^\s*(\w+)\(\s*(?:\w+\s*=\s*)?(?:'([^']*)'|"([^"]*)"|([^,)]*))/;
/** Captures the element and the action of `[role] text -> ACTION`. */
const MIND2WEB_STEP = /^\s*(\[[^\]]*\].*?)->\s*([A-Z_]+)\b/;
/** Only this much of a line is searched for such a step, so that a huge line stays cheap. */
const LONGEST_STEP = 1000;
/** A model writes these headings, and may decorate them or leave out their numbers. */
const WEBARENA_HEADING =
  /^(?= {0,3}(?:#+ *)?(?:\*\*)?(?:(?:Query|Workflow)(?: \d+)?\**:|Workflow \d+\** *(?:[.–-]|$)))/m;
/** A model may also write a workflow's steps as a list. */
const LIST_MARK = /^\s*(?:(?:[-*]|\d+\.) +)?/;

/** Each call or `[role] text -> ACTION` line, as its action and its element. */
export function stepsIn(text: string): string[] {
  // A typed value in triple quotes may hold line ends, and text that looks like a call.
  const lines = text.replace(/("""|''')[^]*?\1/g, "''").split("\n");
  return lines.map(stepIn).filter((step) => step !== undefined);
}

function stepIn(line: string): string | undefined {
  const [, element, verb] = MIND2WEB_STEP.exec(line.slice(0, LONGEST_STEP)) ?? [];
  if (verb) return `${verb} ${element!.replace(/\s+/g, " ").trim()}`;
  const [, action, singleQuoted, doubleQuoted, bare] = CALL.exec(line) ?? [];
  if (!action) return undefined;
  const argument = singleQuoted ?? doubleQuoted ?? bare ?? "";
  return NO_ELEMENT.test(action) ? action : `${action} ${argument.trim()}`;
}

/** An example, or an entry without a step, is no workflow. */
export function isWorkflow({ steps, isExample }: Entry): boolean {
  return steps.length > 0 && !isExample;
}

export function entriesIn(fileText: string): WorkflowText {
  const text = fileText.replace(/\r\n?/g, "\n");
  return text.includes("<action>") ? webArenaEntries(text) : mind2WebEntries(text);
}

/** Only `<action>` blocks count, which leaves out the hints at the end of the file. */
function webArenaEntries(text: string): WorkflowText {
  const blocksIn = (entry: string): string[] =>
    entry
      .split("<action>")
      .slice(1)
      .map((block) => block.split("</action>")[0]!);
  const pieces = text.split(WEBARENA_HEADING);
  const isEntry = (piece: string): boolean => WEBARENA_HEADING.test(piece);
  return {
    entries: pieces.filter(isEntry).map((entry) => toEntry(entry, blocksIn(entry), false)),
    strayActions: pieces.filter((piece) => !isEntry(piece)).flatMap(blocksIn).length,
  };
}

/** The entries that start with "## Query" are examples, not workflows. */
function mind2WebEntries(text: string): WorkflowText {
  const actionsIn = (entry: string): string[] =>
    entry
      .split("\n")
      .map((line) => line.replace(LIST_MARK, ""))
      .filter((line) => line.startsWith("["));
  const pieces = text.split(/^(?=#)/m);
  const isEntry = (piece: string): boolean => /^#+ /.test(piece);
  return {
    entries: pieces
      .filter(isEntry)
      .map((entry) => toEntry(entry, actionsIn(entry), /^#+ Query/.test(entry))),
    strayActions: pieces.filter((piece) => !isEntry(piece)).flatMap(actionsIn).length,
  };
}

function toEntry(text: string, actions: readonly string[], isExample: boolean): Entry {
  const stepsByAction = actions.map(stepsIn);
  const isUnread = (action: string, index: number): boolean =>
    stepsByAction[index]!.length === 0 && action.trim() !== "";
  const unreadActions = actions.filter(isUnread).length;
  return { text, steps: stepsByAction.flat(), isExample, unreadActions };
}
