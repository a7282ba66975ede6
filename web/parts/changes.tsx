import { diffWordsWithSpace } from "diff";

export interface Change {
  field: string;
  from?: unknown;
  to?: unknown;
  diff?: string | null;
}

const MAX_BLOCKS = 400;

const labelOf = (field: string) =>
  field.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replace(/^./, (letter) => letter.toUpperCase());

const itemsOf = (value: unknown) =>
  [value ?? []].flat().map((item) => (typeof item === "boolean" ? (item ? "yes" : "no") : String(item)));

export function Changes({ changes }: { changes: Change[] }) {
  return (
    <dl class="changes">
      {changes.map(({ field, from, to, diff }) => (
        <div key={field}>
          <dt>{diff ? "Text" : labelOf(field)}</dt>
          <dd>{diff ? <Diff diff={diff} /> : <Values from={from} to={to} />}</dd>
        </div>
      ))}
    </dl>
  );
}

/** What went and what came. Items that a list kept, and an entry's first values, are plain. */
function Values({ from, to }: Pick<Change, "from" | "to">) {
  const [before, after] = [itemsOf(from), itemsOf(to)];
  const items = [
    ...before.filter((item) => !after.includes(item)).map((item) => <del key={item}>{item}</del>),
    ...after.map((item) => (from === null || before.includes(item) ? item : <ins key={item}>{item}</ins>)),
  ];
  return (
    <>
      {items.length > 0
        ? items.flatMap((item, index) => [index > 0 && (Array.isArray(to) ? ", " : " → "), item])
        : "none"}
    </>
  );
}

/** A unified diff as running text, in which the changed words are marked. */
function Diff({ diff }: { diff: string }) {
  const body = diff.slice(diff.indexOf("\n", diff.search(/^@@/m)) + 1).replace(/^\\.*\n|\r/gm, "");
  const blocks = body.match(/(?:[-+][^\n]*\n)+|(?: [^\n]*\n)+|@@[^\n]*\n/g) ?? [];
  const side = (block: string, sign: string) =>
    block
      .split("\n")
      .flatMap((line) => (line[0] === sign ? `${line.slice(1)}\n` : []))
      .join("");

  const parts = blocks.slice(0, MAX_BLOCKS).map((block) => {
    if (block[0] === "@") return <hr />;
    if (block[0] === " ") return side(block, " ");
    const [before, after] = [side(block, "-"), side(block, "+")];
    const words = diffWordsWithSpace(before, after, { maxEditLength: 200 });
    const kept = words?.reduce((sum, { added, removed, value }) => sum + (added || removed ? 0 : value.length), 0) ?? 0;
    // Where little stays, two whole versions read better than a patchwork.
    if (!words || kept < Math.min(before.length, after.length) / 2)
      return [before && <del>{before}</del>, after && <ins>{after}</ins>];
    return words.map(({ added, removed, value }) =>
      added ? <ins>{value}</ins> : removed ? <del>{value}</del> : value,
    );
  });
  return (
    <div class="diff">
      {parts}
      {blocks.length > MAX_BLOCKS && <p class="quiet">Further changes are not shown.</p>}
    </div>
  );
}
