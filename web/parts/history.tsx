import { useState } from "preact/hooks";
import { request, useQuery } from "../api.ts";
import { HistoryDocument, RevertDocument, type WholeFragment } from "../generated.ts";
import { entryPath, go } from "../navigation.ts";
import { useRights } from "../viewer.ts";
import { Loaded, When } from "./basics.tsx";
import { Changes } from "./changes.tsx";
import { Action, Signature } from "./dialog.tsx";

/** One page of revisions, and on request the pages after it. */
export function History({ entry, after }: { entry: WholeFragment; after?: string | null }) {
  const state = useQuery(HistoryDocument, { id: entry.id, after });
  const { mayEdit } = useRights();
  const [showsOlder, setShowsOlder] = useState(false);

  async function revert(revision: number, signature: object) {
    const { notes } = await request(RevertDocument, {
      id: entry.id,
      input: { ...signature, revision, ifLastEdited: entry.lastEdited },
    });
    go(entryPath(entry), { notes: [`The decision is back at revision ${revision}.`, ...notes] });
  }

  return (
    <Loaded state={state}>
      {({ entry: { history } }) => (
        <>
          {history.nodes.map(({ revision, at, editor, token, reason, changes }) => (
            <section key={revision} class="revision">
              <header>
                <h2>Revision {revision}</h2>
                <p class="meta">
                  <When at={at} withTime />
                  {editor && <span>{editor}</span>}
                  {token && <span>signed in as {token}</span>}
                </p>
                {mayEdit && revision < history.totalCount && (
                  <Action
                    label="Go back to this"
                    verb="Go back"
                    question={`Go back to revision ${revision}?`}
                    action={(values) => revert(revision, values)}
                  >
                    <p>
                      The text, status and links become what they were then. This is a new revision, so nothing is lost.
                    </p>
                    <Signature />
                  </Action>
                )}
              </header>
              {reason && <p>{reason}</p>}
              <Changes changes={changes} />
            </section>
          ))}
          {history.pageInfo.hasNextPage &&
            (showsOlder ? (
              <History entry={entry} after={history.pageInfo.endCursor} />
            ) : (
              <button type="button" onClick={() => setShowsOlder(true)}>
                Show older revisions
              </button>
            ))}
        </>
      )}
    </Loaded>
  );
}
