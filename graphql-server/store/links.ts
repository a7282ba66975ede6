import type { LinkKind } from "../generated.ts";
import type { Store } from "./engine.ts";
import { fromRow, HEAD_COLUMNS, type Head } from "./entries.ts";
import { statement } from "./statement.ts";

export type Links = Record<LinkKind | "supersededBy" | "amendedBy", Head[]>;

export const LINK_KINDS: LinkKind[] = ["supersedes", "amends", "relatesTo"];

const FROM_THE_TARGET = { supersedes: "supersededBy", amends: "amendedBy", relatesTo: "relatesTo" } as const;

export const noLinks = (): Links => ({ supersedes: [], amends: [], relatesTo: [], supersededBy: [], amendedBy: [] });

export const without = (these: Head[], those: Head[]) =>
  these.filter(({ seq }) => !those.some((other) => other.seq === seq));

const bothEnds = statement((db, { seqs }: { seqs: readonly number[] }) => {
  const ends = (own: "links.source" | "links.target", other: typeof own) =>
    db
      .selectFrom("links")
      .innerJoin("entries", "entries.seq", other)
      .select([...HEAD_COLUMNS, "kind", "links.source as start", `${own} as own`])
      .where(own, "in", seqs);
  return ends("links.source", "links.target").unionAll(ends("links.target", "links.source")).orderBy("seq");
});

/** The links of any number of entries, in one statement. By default only an approved entry counts in `supersededBy`. */
export async function linksOfMany(
  store: Store,
  seqs: readonly number[],
  { proposedToo = false } = {},
): Promise<Links[]> {
  const rows = await bothEnds(store, { seqs });
  const links = new Map(seqs.map((seq) => [seq, noLinks()]));
  for (const { kind, start, own, ...row } of rows) {
    const field = own === start ? kind : FROM_THE_TARGET[kind];
    if (field !== "supersededBy" || row.status === "Approved" || proposedToo)
      links.get(own)?.[field].push(fromRow(row));
  }
  return seqs.map((seq) => links.get(seq) ?? noLinks());
}

export const linksOf = async (store: Store, seq: number) => (await linksOfMany(store, [seq]))[0] ?? noLinks();

export async function replaceLinks({ db }: Store, source: number, kind: LinkKind, targets: Head[]) {
  const ends = kind === "relatesTo" ? { source, target: source } : { source };
  await db
    .deleteFrom("links")
    .where("kind", "=", kind)
    .where((eb) => eb.or(ends))
    .execute();
  if (targets.length === 0) return;
  await db
    .insertInto("links")
    .values(targets.map(({ seq }) => ({ source, kind, target: seq })))
    .execute();
}

/** Every entry that supersedes this one, directly or through others, approved or not. */
export async function allSuccessors({ db }: Store, seq: number): Promise<Set<number>> {
  const rows = await db
    .withRecursive("later(seq)", (db) =>
      db
        .selectFrom("links")
        .select("source as seq")
        .where("kind", "=", "supersedes")
        .where("target", "=", seq)
        .union(
          db
            .selectFrom("links")
            .innerJoin("later", "later.seq", "target")
            .select("source as seq")
            .where("kind", "=", "supersedes"),
        ),
    )
    .selectFrom("later")
    .select("seq")
    .execute();
  return new Set(rows.map((row) => row.seq));
}
