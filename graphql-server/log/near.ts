import { distance } from "fastest-levenshtein";
import { fold } from "../store/fold.ts";

const wordsOf = (name: string): string[] =>
  fold(name)
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .match(/[\p{L}\p{N}\p{M}+#]+/gu) ?? [];

/** The names from the most to the least like `given`. One that holds the other comes early. */
export function byLikeness(given: string, names: string[]): { name: string; unlikeness: number }[] {
  const wanted = wordsOf(given).join("");
  const scored = names.map((name) => {
    const other = wordsOf(name).join("");
    const share = distance(wanted, other) / Math.max(wanted.length, other.length, 1);
    return { name, unlikeness: wanted.includes(other) || other.includes(wanted) ? share / 2 : share };
  });
  return scored.sort((a, b) => a.unlikeness - b.unlikeness);
}

/** Returns a test for names that probably mean the same as `given`: a typo, other punctuation or an abbreviation. */
export function looksLike(given: string): (name: string) => boolean {
  const words = wordsOf(given);
  const whole = words.join("");
  const digits = (text: string) => text.replace(/\D/g, "");

  return (name) => {
    const others = wordsOf(name);
    const other = others.join("");
    // "Plant 1" and "Plant 2", like "Team A" and "Team B", differ on purpose.
    if (!whole || digits(whole) !== digits(other)) return false;
    if (whole === other) return true;
    const differing =
      words.length === others.length
        ? words.flatMap((word, at) => (word === others[at] ? [] : [[word, others[at] ?? ""]]))
        : [];
    const [short = "", long = ""] =
      differing.length === 1 ? (differing[0] ?? []).sort((a, b) => a.length - b.length) : [];
    if (long && long.length < 4) return false;
    if (words.length > 1 && short.length > 1 && abbreviates(short, long)) return true;
    const length = long ? long.length : Math.min(whole.length, other.length);
    const slips = distance(whole, other);
    const swapped = slips === 2 && [...whole].sort().join() === [...other].sort().join();
    return length >= 4 && (swapped || slips <= (length < 8 ? 1 : 2));
  };
}

function abbreviates(short: string, long: string) {
  let at = 0;
  for (const letter of long) if (letter === short[at]) at++;
  return short[0] === long[0] && at === short.length;
}
