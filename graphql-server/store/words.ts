import { stem } from "porter2";
import { fold, isAscii } from "./fold.ts";

// How text becomes the stems that ranked search compares. Stores hold the result, so a change here needs a migration.

/** How much more a word counts in the title or a fact sheet than in the text. */
export const HEADING_WEIGHT = 5;

const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー";
const WORD = new RegExp(`[${UNSPACED}]+|[[\\p{L}\\p{N}\\p{M}]--[${UNSPACED}]]{1,60}(?:\\+\\+|#(?!\\w))?`, "gv");
const ASCII_WORD = /[a-z\d]{1,60}(?:\+\+|#(?!\w))?/gi;
const wordsIn = (text: string) => (isAscii(text) ? ASCII_WORD : WORD);
const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");

/** Words that carry the grammar of a question, in English, German, French, Spanish and Portuguese. */
const FILLER = new Set(
  `a about after all also an and any are as at be been being but by can could did do does for from had has have how i if in
  into is it its may me might must my no not of on or our s shall should so some such t than that the their them then there
  these they this those to us was we were what when where whether which who whom whose why will with would you your
  auf aus bei das dem den der des die ein eine einem einen einer es für im ist mit nicht oder sind und von warum welche
  welcher werden wie wir wird wo zu zum zur au aux avec ce comment d dans de du en est et l la le les nous ou pas pour
  pourquoi qu que quel quelle qui sur un une cuál cómo con del el las los para por qué se una y com da em não o os qual um uma`.split(
    /\s+/,
  ),
);

/** The stemmer knows only American spelling: it would keep "organisation" apart from "organize". */
const american = (word: string) =>
  word
    .replace(/(?<=...[iy])s(?=(e|ed|er|es|ing|ation|ations)$)/, "z")
    .replace(/(?<=...)our(?=(s|ed|ing|al)?$)/, "or")
    .replace(/(?<=^(lic|def|off)en)c/, "s");

function stemsOfWord(word: string): string[] {
  // Chinese and Japanese have no spaces between words, so every pair of characters counts as one.
  if (IS_UNSPACED.test(word))
    return [...word].flatMap((character, at, all) => [character, ...(all[at + 1] ? [character + all[at + 1]] : [])]);
  const parts = word.split(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u);
  return (parts.length > 1 ? [word, ...parts] : parts)
    .map((part) => {
      const plain = fold(part)
        .normalize("NFKD")
        .replace(/[\u0300-\u036f]/g, "")
        .replace("++", "plusplus")
        .replace("#", "sharp");
      return stem(american(plain.replace(/[^\p{L}\p{N}\p{M}]/gu, "")));
    })
    .filter(Boolean);
}

// Most words of a text have been seen before, and stemming is the dearest part of indexing.
const known = new Map<string, string[]>();

function remembered(word: string) {
  let found = known.get(word);
  if (!found) {
    if (known.size > 50_000) known.clear();
    found = stemsOfWord(word);
    // A copy, since a match keeps alive the whole text that it was cut from.
    known.set(Buffer.from(word).toString(), found);
  }
  return found;
}

/** The stems of a text, in order. `camelCase` gives its parts as well as the whole. */
export function stems(text: string): string[] {
  const all: string[] = [];
  for (const word of text.match(wordsIn(text)) ?? []) for (const stem of remembered(word)) all.push(stem);
  return all;
}

/** The distinct stems of a query, without its filler words unless it has no others. "IT" in capitals is no filler. */
export function queryStems(query: string): string[] {
  const words = query.normalize().match(WORD) ?? [];
  const isAcronym = (word: string) => /^[A-Z]{2,3}$/.test(word) && !/^(AND|OR|NOT)$/.test(word) && /[a-z]/.test(query);
  const telling = words.filter((word) => !FILLER.has(word.toLowerCase()) || isAcronym(word));
  return [...new Set((telling.length > 0 ? telling : words).flatMap(remembered))];
}

/** Where words with one of these stems stand in a text. */
export function findStems(text: string, wanted: string[]) {
  const hits: { stem: string; from: number; to: number }[] = [];
  for (const { 0: word, index } of text.matchAll(wordsIn(text))) {
    const stem = remembered(word).find((stem) => wanted.includes(stem));
    if (!stem) continue;
    const unspaced = IS_UNSPACED.test(word);
    const from = index + (unspaced ? word.indexOf(stem) : 0);
    hits.push({ stem, from, to: from + (unspaced ? stem : word).length });
  }
  return hits;
}
