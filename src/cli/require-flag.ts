import { InvalidArgumentError, Option } from "commander";
import { QUESTIONS, unmetRequirements, type Question } from "../analysis/requirements.js";
import type { Results } from "../analysis/results.js";
import { verdictWords } from "../analysis/shared/verdict.view.js";
import { printNote } from "./print.js";

const NOT_MET = 1;

export interface RequireFlag {
  require?: Question[];
}

export function requireFlag(): Option {
  const help = `exit with 1 unless each verdict is yes; any of ${QUESTIONS.join(",")}`;
  return new Option("--require <list>", help).argParser(parseQuestions);
}

/** A second use of the flag adds to the first, so that no requirement is dropped. */
function parseQuestions(list: string, earlier: Question[] = []): Question[] {
  const asked = list.split(",").map((word) => QUESTIONS.find((known) => known === word.trim()));
  if (asked.every((question) => question !== undefined))
    return [...new Set([...earlier, ...asked])];
  throw new InvalidArgumentError(`Give any of ${QUESTIONS.join(",")}.`);
}

export function enforceRequirements(results: Results, flags: RequireFlag): void {
  const unmet = unmetRequirements(results, flags.require ?? []);
  for (const { question, part, verdict, reason } of unmet) {
    const subject = part === undefined ? question : `${question} in ${part}`;
    const finding = verdict ? `${verdictWords(verdict)}.` : (reason ?? "There is no verdict.");
    printNote(`Required, but not met: ${subject}. ${finding}`);
    process.exitCode = NOT_MET;
  }
}
