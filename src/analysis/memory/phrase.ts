/** Says whether a text holds the phrase that the user follows through the memory. */
export type PhraseTest = (text: string) => boolean;

/** The test ignores case, and the kind and length of white space. */
export function phraseTest(phrase: string): PhraseTest {
  const wanted = normalized(phrase);
  return (text) => normalized(text).includes(wanted);
}

function normalized(text: string): string {
  return text.normalize().toLowerCase().replace(/\s+/g, " ");
}
