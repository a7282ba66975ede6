/** Stands for a linked record in a text, so that phrases can be matched around it. */
export const TARGET = "\ufffc";

const TARGETS = `\\s?${TARGET}(?:[\\s,、と和及${TARGET}]|und){0,20}`;

const patternOf = (phrase: string) => phrase.replace(/ ?\.\.\. ?/, TARGETS).replaceAll(" ", "[\\s_(*-]{1,4}");

/** The source of a regular expression that finds the longest of these phrases in plain text. */
export function anyOf(phrases: string[]): string {
  const longestFirst = phrases.toSorted((a, b) => b.length - a.length);
  const latin = longestFirst.filter((phrase) => /^[a-z]/.test(phrase));
  // Japanese and Chinese put no spaces between words.
  const unspaced = longestFirst.filter((phrase) => !latin.includes(phrase));
  const wholeWords = latin.length > 0 ? [`(?<![a-z])(?:${latin.map(patternOf).join("|")})(?![a-z])`] : [];
  return `(?:${[...wholeWords, ...unspaced.map(patternOf)].join("|")})`;
}

interface Phrase<Meaning> {
  meaning: Meaning;
  start: number;
  end: number;
}

/** Makes a function that finds a table's phrases in plain text, in order. Where phrases overlap, the longest counts. */
export function phraseFinder<Meaning extends string>(table: Record<Meaning, string[]>) {
  const meanings = Object.keys(table) as Meaning[];
  const any = new RegExp(anyOf(meanings.flatMap((meaning) => table[meaning])), "g");
  const exact = meanings.map((meaning) => ({ meaning, pattern: new RegExp(`^${anyOf(table[meaning])}$`) }));
  return (text: string) => {
    const phrases: Phrase<Meaning>[] = [];
    // matchAll would copy the long pattern on each call, which costs more than the search.
    for (let match = any.exec(text); match; match = any.exec(text)) {
      const [found] = match;
      const meaning = exact.find(({ pattern }) => pattern.test(found))?.meaning;
      if (meaning) phrases.push({ meaning, start: match.index, end: any.lastIndex });
    }
    return phrases;
  };
}
