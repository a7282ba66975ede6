import type { ListedFragment } from "../generated.ts";
import { entryPath } from "../navigation.ts";
import { Badge, FactSheets, toneOf, When } from "./basics.tsx";

export function EntryList({ entries, words = [] }: { entries: ListedFragment[]; words?: string[] }) {
  return (
    <ul class="entries">
      {entries.map((entry) => (
        <li key={entry.id} class={toneOf(entry)}>
          <div class="headline">
            <a href={entryPath(entry)}>
              <Marked text={entry.title} words={words} />
            </a>
            <Badge entry={entry} />
          </div>
          <p class="excerpt">
            <Marked text={withoutMarkup(entry.excerpt)} words={words} />
          </p>
          <p class="meta">
            <span class="ref">{entry.ref}</span>
            <When at={entry.created} />
            <span>
              <Marked text={entry.author} words={words} />
            </span>
            {entry.supersededBy.map((next) => (
              <a key={next.id} href={entryPath(next)}>
                Replaced by {next.ref}
              </a>
            ))}
            <FactSheets names={entry.factSheets} />
          </p>
        </li>
      ))}
    </ul>
  );
}

/** An excerpt starts and ends anywhere, so it cannot be parsed. This takes out the marks that would distract. */
const withoutMarkup = (excerpt: string) =>
  excerpt
    .replace(/```mermaid.*?(```|$)/gs, "")
    .replace(/<!--.*?(-->|$)/gs, "")
    .replace(/^ *\|.*$/gm, (row) =>
      /^[-|: …\r]*$/.test(row)
        ? ""
        : `${row
            .split("|")
            .map((cell) => cell.trim())
            .filter(Boolean)
            .join(" · ")};`,
    )
    .replace(/^#+ +(.*?):?[ \r]*$/gm, "$1:")
    .replace(/\[([^\]]*)\]\([^)]*\)?/g, "$1")
    .replace(/^ *[-*>] +|^[-=]{3,}|\*\*|`+/gm, "");

function Marked({ text, words }: { text: string; words: string[] }) {
  if (words.length === 0) return <>{text}</>;
  const literal = words
    .toSorted((a, b) => b.length - a.length)
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const parts = text.split(new RegExp(`(${literal.join("|")})`, "giu"));
  return <>{parts.map((part, index) => (index % 2 ? <mark>{part}</mark> : part))}</>;
}
