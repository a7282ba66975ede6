import { useEffect, useState } from "preact/hooks";
import { request, useLoad, useQuery } from "../api.ts";
import {
  ClosestDocument,
  type EntryFilter,
  LogDocument,
  NamesDocument,
  type Standing,
  type Status,
} from "../generated.ts";
import { go, withQuery } from "../navigation.ts";
import { counted, Loaded, Title } from "../parts/basics.tsx";
import { EntryList } from "../parts/entry-list.tsx";
import { Welcome } from "../parts/welcome.tsx";

type Query = Partial<Record<"q" | "status" | "standing" | "project" | "factSheet" | "after", string>>;

const STATUSES: Status[] = ["Proposed", "Approved"];
const STANDINGS: Standing[] = ["Current", "Superseded", "Deprecated", "Rejected"];

/** The cursor that came before each one. Cursors lead only onward, so without it "Newer" goes to the start. */
const cameBefore = new Map<string, string | undefined>();

async function search({ q = "", after, project, factSheet, ...query }: Query) {
  const filter: EntryFilter = {
    project,
    factSheet,
    status: STATUSES.find((status) => status === query.status),
    standing: STANDINGS.find((standing) => standing === query.standing),
  };
  const words = q.split(/\s+/).filter(Boolean);
  const { entries, titled } = await request(LogDocument, {
    filter: { ...filter, words: q },
    inTitle: { ...filter, title: q.trim() },
    searching: words.length > 0,
    after,
  });

  // A question's words occur together only by chance, so a few such matches must not hide the best answers.
  if (words.length > 0 && entries.totalCount <= (words.length > 2 ? 10 : 0)) {
    const closest = (await request(ClosestDocument, { filter: { ...filter, query: q } })).entries.nodes;
    const nodes = [...closest, ...entries.nodes.filter(({ id }) => !closest.some((entry) => entry.id === id))];
    const stems = words
      .filter((word) => word.length > 3)
      .map((word) => word.replace(/(ing|ed|es|s)?\W*$/, ""))
      .filter(Boolean);
    return {
      nodes,
      words: stems,
      summary: nodes.length > 0 ? "These come closest, best first." : "No decision matches.",
    };
  }

  // Matches in the title lead the first page, and are left out further down.
  const leading = titled?.nodes ?? [];
  const rest = entries.nodes.filter(({ id }) => !leading.some((entry) => entry.id === id));
  const next = entries.pageInfo.hasNextPage ? entries.pageInfo.endCursor : null;
  if (next) cameBefore.set(next, after);
  const isBlank = entries.totalCount === 0 && !Object.values(filter).some(Boolean);
  return {
    nodes: after ? rest : [...leading, ...rest],
    words,
    next,
    isBlank,
    summary: counted(entries.totalCount, "decision"),
  };
}

export function LogPage({ query }: { query: Query }) {
  const results = useLoad(query, () => search(query));
  const names = useQuery(NamesDocument, {}).data;
  const change = (values: Query, replace = false) =>
    go(withQuery("/", { ...query, after: undefined, ...values }), { replace });
  if (results.data?.isBlank) return <Welcome />;

  const select = (name: keyof Query, label: string, options: string[]) => (
    <label>
      <span>{label}</span>
      <select value={query[name] ?? ""} onChange={(event) => change({ [name]: event.currentTarget.value })}>
        <option value="">Any</option>
        {[...new Set([...options, query[name] ?? ""])].filter(Boolean).map((option) => (
          <option key={option} value={option}>
            {option}
          </option>
        ))}
      </select>
    </label>
  );

  return (
    <>
      <Title>Decisions</Title>
      <search class="filters">
        <SearchBox value={query.q ?? ""} onSettled={(q) => change({ q }, true)} />
        {select("status", "Status", STATUSES)}
        {select("standing", "Standing", STANDINGS)}
        {select("project", "Project", names?.projects.map(({ name }) => name) ?? [])}
        {select("factSheet", "Fact sheet", names?.factSheets.map(({ name }) => name) ?? [])}
      </search>
      <Loaded state={results}>
        {({ nodes, words, summary, next }) => (
          <div aria-busy={results.busy}>
            <p class="meta summary">
              <span role="status">{summary}</span>
              {Object.keys(query).some((name) => name !== "after") && <a href="/">Clear filters</a>}
            </p>
            <EntryList entries={nodes} words={words} />
            <nav class="buttons paging" aria-label="Pages">
              {query.after && (
                <a class="button" href={withQuery("/", { ...query, after: cameBefore.get(query.after) })}>
                  Newer
                </a>
              )}
              {next && (
                <a class="button" href={withQuery("/", { ...query, after: next })}>
                  Older
                </a>
              )}
            </nav>
          </div>
        )}
      </Loaded>
    </>
  );
}

function SearchBox({ value, onSettled }: { value: string; onSettled(value: string): void }) {
  const [typed, setTyped] = useState<string>();
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => {
      onSettled(typed);
      setTyped((now) => (now === typed ? undefined : now));
    }, 120);
    return () => clearTimeout(timer);
  }, [typed, onSettled]);

  return (
    <input
      type="search"
      aria-label="Search"
      placeholder="Search, or ask a question"
      value={typed ?? value}
      onInput={(event) => setTyped(event.currentTarget.value)}
    />
  );
}
