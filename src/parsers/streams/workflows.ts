// Agent Workflow Memory's text, for WebArena and for Mind2Web.

export interface Workflow {
  text: string;
  steps: string[];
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
const WEBARENA_HEADING = /^(?=(?:#+ *|\*\*)?(?:Query|Workflow \d+):)/m;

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

/** The workflows in a file's text. An entry without a step is none. */
export function workflowsIn(fileText: string): Workflow[] {
  const text = fileText.replace(/\r\n?/g, "\n");
  const workflows = text.includes("<action>") ? webArenaWorkflows(text) : mind2WebWorkflows(text);
  return workflows.filter(({ steps }) => steps.length > 0);
}

/** Only `<action>` blocks count, which leaves out the hints at the end of the file. */
function webArenaWorkflows(text: string): Workflow[] {
  const entries = text.split(WEBARENA_HEADING).filter((entry) => WEBARENA_HEADING.test(entry));
  return entries.map((entry) => {
    const blocks = entry.split("<action>").slice(1);
    const actions = blocks.map((block) => block.split("</action>")[0]);
    return { text: entry, steps: stepsIn(actions.join("\n")) };
  });
}

/** The entries that start with "## Query" are examples, not workflows. */
function mind2WebWorkflows(text: string): Workflow[] {
  const entries = text.split(/^(?=#)/m).filter((entry) => /^#+ (?!Query)/.test(entry));
  return entries.map((entry) => {
    const actions = entry.split("\n").filter((line) => line.trimStart().startsWith("["));
    return { text: entry, steps: stepsIn(actions.join("\n")) };
  });
}
