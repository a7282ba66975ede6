/** Stands for a linked record in a text, so that phrases can be matched around it. */
export const TARGET = "\ufffc";

const TARGETS = `\\s?${TARGET}(?:[\\s,、と和及${TARGET}]|und){0,20}`;

function patternOf(phrase: string) {
  const body = phrase.replace(/ ?\.\.\. ?/, TARGETS).replaceAll(" ", "[\\s_(*-]{1,4}");
  // Japanese and Chinese put no spaces between words.
  return /^[a-z]/.test(phrase) ? `(?<![a-z])${body}(?![a-z])` : body;
}

/** The source of a regular expression that finds the longest of these phrases in plain text. */
export const anyOf = (phrases: string[]) =>
  `(?:${phrases
    .toSorted((a, b) => b.length - a.length)
    .map(patternOf)
    .join("|")})`;

export interface Phrase<Meaning> {
  meaning: Meaning;
  start: number;
  end: number;
}

/** Makes a function that finds a table's phrases in plain text, in order. Where phrases overlap, the longest counts. */
export function phraseFinder<Meaning extends string>(table: Record<Meaning, string[]>) {
  const meanings = Object.keys(table) as Meaning[];
  const any = new RegExp(anyOf(meanings.flatMap((meaning) => table[meaning])), "g");
  const exact = meanings.map((meaning) => ({ meaning, pattern: new RegExp(`^${anyOf(table[meaning])}$`) }));
  return (text: string): Phrase<Meaning>[] =>
    Array.from(text.matchAll(any)).flatMap(({ 0: found, index: start }) => {
      const meaning = exact.find(({ pattern }) => pattern.test(found))?.meaning;
      return meaning ? [{ meaning, start, end: start + found.length }] : [];
    });
}
