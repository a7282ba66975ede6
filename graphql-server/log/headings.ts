import MarkdownIt from "markdown-it";

/** A heading and its section, as offsets in the text. */
export interface Heading {
  level: number;
  /** As written, without its # marks. */
  name: string;
  bodyStart: number;
  /** Where the next heading of this level or above starts, or the text ends. */
  end: number;
}

const blocks = new MarkdownIt("commonmark").enable("table").disable(["inline", "text_join"]);
const inline = new MarkdownIt("commonmark");

const FRONT_MATTER = /^\uFEFF?---[ \t]*\r?\n[\w"'#-][^\0]*?\n(?:---|\.\.\.)[ \t]*(?=\r?\n|$)/;

/** A line of HTML that neither opens nor closes a comment or preformatted text. */
const HTML_LINE = /^ {0,3}<(?![^\r\n]*(?:-->|\b(?:pre|script|style|textarea)\b))\/?[a-z][^\r\n]*/gim;

/**
 * The same lines, less two things that would misplace a section's end: front matter parses as a heading, and HTML hides
 * the headings that follow it without a blank line.
 */
function asAuthorsSeeIt(text: string) {
  const isYaml = (matter: string) => /^[\w-]+:/m.test(matter) && !/^#{2,6} /m.test(matter);
  return text
    .replace(FRONT_MATTER, (matter) => (isYaml(matter) ? matter.replace(/[^\r\n]/g, "") : matter))
    .replace(/^\uFEFF/, "")
    .replace(HTML_LINE, "***");
}

/** The headings of a document, but not those in code, comments, quotes, lists or front matter. */
export function headingsOf(text: string): Heading[] {
  const lineStarts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
  const offset = (line = 0) => lineStarts[line] ?? text.length;
  const tokens = blocks.parse(asAuthorsSeeIt(text), {});

  const headings: Heading[] = [];
  let open: Heading[] = [];
  for (const [index, { type, tag, map, level: nesting }] of tokens.entries()) {
    if (type !== "heading_open" || nesting > 0) continue;
    const heading = {
      level: Number(tag[1]),
      name: tokens[index + 1]?.content ?? "",
      bodyStart: offset(map?.[1]),
      end: text.length,
    };
    for (const earlier of open) if (earlier.level >= heading.level) earlier.end = offset(map?.[0]);
    open = [...open.filter(({ level }) => level < heading.level), heading];
    headings.push(heading);
  }
  return headings;
}

/** A heading as a reader sees it, without emphasis, code marks or link targets. */
export function plainText(name: string): string {
  if (!/[*_`[<\\&]/.test(name)) return name;
  const parts = inline.parseInline(name.slice(0, 1000), {})[0]?.children ?? [];
  return parts.map(({ type, content }) => (type === "text" || type === "code_inline" ? content : "")).join("");
}
