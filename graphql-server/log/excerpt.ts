import { fold } from "../store/fold.ts";

const LENGTH = 200;

/** At most 200 characters of the text, around the folded term if it occurs. An ellipsis marks each cut. */
export function excerpt(text: string, term = ""): string {
  if (text.length <= LENGTH) return text;
  const [from, to] = locate(text, term);
  const margin = Math.max(0, Math.floor((LENGTH - 2 - (to - from)) / 2));
  let start = Math.max(0, Math.min(from - margin, text.length - LENGTH + 1));
  let end = start + LENGTH - (start > 0 ? 1 : 0);
  if (end < text.length) end--;

  // Cut between words where that loses little, and never inside a surrogate pair.
  if (start > 0) start += text.slice(start, Math.min(from, start + 20)).search(/\s/) + 1;
  const space = text.lastIndexOf(" ", end);
  if (end < text.length && space >= Math.max(to, end - 20)) end = space;
  const body = text.slice(start, end).replace(/^\p{Surrogate}|\p{Surrogate}$/gu, "");
  return `${start > 0 ? "…" : ""}${body}${end < text.length ? "…" : ""}`;
}

/** Where the term first stands in the text. Folding can change lengths, so its offsets have to be mapped back. */
function locate(text: string, term: string): [number, number] {
  const at = term ? fold(text).indexOf(term) : -1;
  return at < 0 ? [0, 0] : [unfoldOffset(text, at), unfoldOffset(text, at + term.length)];
}

function unfoldOffset(text: string, offset: number) {
  if (fold(text.slice(0, offset)).length === offset) return offset;
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (fold(text.slice(0, middle)).length < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
