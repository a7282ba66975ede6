import MarkdownIt from "markdown-it";

/** A line of text that a reader sees: no code, comments or struck-out words, and no list, quote or heading marks. */
export interface Line {
  text: string;
  /** The lines of the file that hold it, counted from 0. */
  source: number[];
  /** False when the source holds more than `text`, such as a comment. */
  whole: boolean;
  /** The level of a heading. */
  level?: number;
  /** A table is one line, with no text. */
  rows?: { cells: string[]; source: number }[];
  /** How deep it is in lists, if it is an item. */
  item?: number;
  afterRule: boolean;
}

/** No metadata is longer, and patterns stay quick below it. */
const MAX_LINE = 2000;

const blocks = new MarkdownIt({ html: true }).disable([
  "inline",
  "linkify",
  "replacements",
  "smartquotes",
  "text_join",
]);
const inline = new MarkdownIt({ html: true });

const HIDDEN = /(`[^`\n]*`)|<!--[^\0]*?(?:-->|$)|~~[^\0]*?~~|<(del|s|strike|pre|script|style)\b[^\0]*?(?:<\/\2>|$)/gi;

const visible = (text: string) =>
  text.replace(HIDDEN, (hidden, code?: string) => code ?? hidden.replace(/[^\n]+/g, ""));

/** Inline Markdown as a reader sees it, without emphasis, code marks or link targets. */
export function rendered(text: string): string {
  if (!/[*_`[<\\&]/.test(text)) return text.trim();
  const parts = inline.parseInline(text, {})[0]?.children ?? [];
  // Angle brackets that are no formatting are text, as in List<T> or an address.
  const isFormatting = (html: string) =>
    /^<\/?(?:a|b|i|u|p|em|strong|span|code|kbd|sup|sub|img|font|mark)\b/i.test(html);
  return parts
    .filter(({ type, content }) => type !== "image" && !(type === "html_inline" && isFormatting(content)))
    .map(({ content }) => content)
    .join("")
    .trim();
}

/** HTML's headings, tables and definition lists in the forms that the rest of the reader knows. */
function fromHtml(text: string) {
  const level = Number(/^\s*<h([1-6])\b/i.exec(text)?.[1]) || undefined;
  const labelled = text.replace(/<\/(?:t[hd]|dt)>\s*<[td]d\b[^<>]*>/i, ": ");
  return { level, text: labelled.replace(/<(?!br\b)\/?[a-z][^<>]*>/gi, "") };
}

const LABEL = /^[^:：]{1,40}[:：](?!\/\/)/;

/** Whether a line carries on the value of the label above it. */
const carriesOn = (above: string, text: string) =>
  above.length < MAX_LINE &&
  /^[^:：]{1,40}[:：].*[\p{L}\d]/u.test(above) &&
  !LABEL.test(text) &&
  (/^\p{Ll}/u.test(text) || /(?:,| (?:by|durch|par|por|pel[oa]))$/.test(above));

export function linesOf(markdown: string, firstLine: number): Line[] {
  const tokens = blocks.parse(markdown, {});
  const lines: Line[] = [];
  let rows: Line["rows"];
  let afterRule = false;

  for (const [index, { type, content, map }] of tokens.entries()) {
    const start = firstLine + (map?.[0] ?? 0);
    if (type === "hr" || type === "heading_open") afterRule = type === "hr";
    if (type === "table_open") {
      rows = [];
      lines.push({ text: "", source: [start, start + 1], whole: true, rows, afterRule });
    }
    if (type === "table_close") rows = undefined;
    if (type === "tr_open") rows?.push({ cells: [], source: start });
    if (type !== "inline" && type !== "html_block") continue;
    if (rows) {
      rows.at(-1)?.cells.push(visible(content).slice(0, MAX_LINE).trim());
      continue;
    }

    const written = content.split("\n");
    const opener = tokens[index - 1];
    // Several lines over a rule parse as one heading, which their author did not mean.
    const heading = opener?.type === "heading_open" && written.length === 1 ? opener : undefined;
    const item = tokens[index - 2]?.type === "list_item_open" ? opener?.level : undefined;
    const underlined = heading && !heading.markup.startsWith("#");
    for (const [offset, shown] of visible(content).split("\n").entries()) {
      const cut = shown.slice(0, MAX_LINE);
      const { text, level } =
        type === "html_block" ? fromHtml(cut) : { text: cut, level: heading && Number(heading.tag[1]) };
      const source = underlined ? [start, start + 1] : [start + offset];
      const whole = text === written[offset];
      const above = lines.at(-1);
      const isIndented = offset > 0 && type === "inline" && (item !== undefined || /^\s/.test(text));
      if (isIndented && above?.source.includes(start + offset - 1) && carriesOn(above.text, text.trim())) {
        above.text = `${above.text} ${text.trim()}`.trim();
        above.source.push(...source);
        above.whole &&= whole;
      } else if (text.trim()) lines.push({ text: text.trim(), source, whole, level, item, afterRule });
    }
  }
  return lines;
}
