import { PLAIN_WORDS, wordsOf, type SystemWords } from "../../../model/system-words.js";

/** The explorer's words, which are those of a system where its runs have some. */
export interface Vocabulary {
  agent: string;
  agents: string;
  attempt: string;
  attempts: string;
  viable: string;
  notViable: string;
  noChild: string;
}

export function vocabularyOf(runs: readonly { words?: SystemWords }[]): Vocabulary {
  const words = wordsOf(runs);
  // The seed is nobody's child, so the plain word for a child won't do for every agent.
  const [agent, agents] = words === PLAIN_WORDS ? ["agent", "agents"] : words.child;
  const [attempt, attempts] = words.attempt;
  return {
    agent,
    agents,
    attempt,
    attempts,
    viable: words.working,
    notViable: `not ${words.working}`,
    noChild: `no ${words.child[0]}`,
  };
}
