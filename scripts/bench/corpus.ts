import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** In most entries. */
export const COMMON_WORD = "service";

export const ENTRIES_PER_SYSTEM = 20;

/** The same numbers in [0, 1) for the same seed. */
export function randomFrom(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b9);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), state | 1);
    return (Math.imul(mixed ^ (mixed >>> 13), 0x85ebca6b) >>> 0) / 2 ** 32;
  };
}

const ENGLISH =
  `the of to and a in we is for that it with as on be this are by not will or from which can each ${COMMON_WORD}
  data team use must when request api event because should system new change cost database client`.split(/\s+/);
const SOUNDS = [
  "b c d f g h j k l m n p r s t v w br ch cl cr dr fl gr pl pr sh sp st th tr",
  "a e i o u a e i o ai ea ee ou io",
  "n r s t l m d ck ng nt st   ",
].map((list) => list.split(" "));
const ENDINGS = ["", "", "", "s", "ed", "ing", "tion", "ly", "er"];

/** 20,000 words: English ones for the most frequent, and then made-up ones. */
const WORDS = Array.from({ length: 20_000 }, (_, rank) => {
  const random = randomFrom(rank);
  const pick = (list: string[]) => list[Math.floor(random() * list.length)];
  const syllables = Array.from({ length: random() < 0.3 ? 1 : 2 }, () => SOUNDS.map(pick).join(""));
  return ENGLISH[rank] ?? syllables.join("") + pick(ENDINGS);
});

/** About 3 KB of prose whose word frequencies follow Zipf's law, with one word that no other entry has. */
export function entryNumber(n: number) {
  const random = randomFrom(n + WORDS.length);
  const words = (count: number) =>
    Array.from({ length: count }, () => WORDS[Math.floor(WORDS.length ** random()) - 1]).join(" ");
  const paragraph = () => Array.from({ length: 10 }, () => `${words(8 + Math.floor(random() * 14))}.`).join(" ");
  const topic = Array.from({ length: 3 }, () => WORDS[100 + Math.floor(random() * 3000)]).join(" ");
  const unique = `ticket${Math.floor(random() * 36 ** 5).toString(36)}x${n.toString(36)}z`;
  return {
    unique,
    question: `Why did we choose ${topic} for the ${COMMON_WORD}?`,
    fields: {
      author: `Team ${n % 40}`,
      title: `Use ${topic}`,
      decision: `## Context\n\n${paragraph()}\n\n## Decision\n\nWe use ${topic}, see ${unique}. ${paragraph()}\n\n## Consequences\n\n${paragraph()}\n`,
      factSheets: [`System ${Math.floor(n / ENTRIES_PER_SYSTEM)} API`],
      status: "Approved",
    },
  };
}

/** Every tenth file amends the one before it. */
export const isLinked = (n: number) => n % 10 === 9;

export function writeFolder(folder: string, size: number) {
  mkdirSync(folder);
  for (let n = 0; n < size; n++) {
    const { author, title, decision, factSheets } = entryNumber(n).fields;
    const date = new Date(Date.UTC(2015, 0, 1 + Math.floor((n / size) * 3000))).toISOString().slice(0, 10);
    const matter = `status: accepted\ndate: ${date}\ndeciders: ${author}\nfact-sheets: ${factSheets}${isLinked(n) ? `\namends: ADR-${n}` : ""}`;
    writeFileSync(
      join(folder, `${String(n + 1).padStart(6, "0")}-decision.md`),
      `---\n${matter}\n---\n\n# ${title}\n\n${decision}`,
    );
  }
}

/** The same entry, as the peer stores it. */
export function entityNumber(n: number) {
  const { author, title, decision, factSheets, status } = entryNumber(n).fields;
  return {
    name: `ADR-${n + 1}`,
    entityType: "decision",
    observations: [title, author, decision, ...factSheets, status],
  };
}
