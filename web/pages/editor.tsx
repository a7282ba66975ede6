import { useEffect, useRef, useState } from "preact/hooks";
import { ApiError, refresh, request, useLoad, useQuery } from "../api.ts";
import { changesBetween, type Draft, difference, type Fields, fieldsOf, newId, OUTLINE, rebase } from "../draft.ts";
import { CreateDocument, EntryDocument, UpdateDocument, type WholeFragment } from "../generated.ts";
import { entryPath, go } from "../navigation.ts";
import { Loaded, Problem, stateOf, Title } from "../parts/basics.tsx";
import { Changes } from "../parts/changes.tsx";
import { Action, Signature } from "../parts/dialog.tsx";
import { DraftFields } from "../parts/draft-fields.tsx";
import { recall, remember } from "../storage.ts";

export function NewPage({ query: { supersedes } }: { query: { supersedes?: string } }) {
  const state = useLoad(supersedes, async () =>
    supersedes ? (await request(EntryDocument, { id: supersedes })).entry : null,
  );
  return (
    <Loaded state={state}>
      {(old) => {
        const base: Fields = {
          title: "",
          author: recall("name") ?? "",
          project: old?.project ?? "",
          decision: OUTLINE,
          factSheets: old?.factSheets ?? [],
          supersedes: old ? [old.ref] : [],
          amends: [],
          relatesTo: [],
        };
        return (
          <Editor
            title={old ? `Supersede ${old.ref}` : "New decision"}
            slot={`new ${old?.id ?? ""}`}
            start={{ id: newId(), base, mine: base }}
          />
        );
      }}
    </Loaded>
  );
}

export function EditPage({ id }: { id: string }) {
  const state = useQuery(EntryDocument, { id });
  const orphan = state.error?.code === "NOT_FOUND" && recall<Draft>(`draft ${id}`);
  if (orphan)
    return <Editor title="This decision was deleted, but you can propose your draft" slot={id} start={orphan} />;
  return (
    <Loaded state={state}>
      {({ entry }) => {
        const base = fieldsOf(entry);
        return (
          <Editor
            title={`Edit ${entry.ref}`}
            slot={entry.id}
            entry={entry}
            start={{ id: entry.id, base, mine: base, lastEdited: entry.lastEdited, state: stateOf(entry) }}
          />
        );
      }}
    </Loaded>
  );
}

/** Every keystroke goes to the browser's storage under `slot`, and stays there until it is saved or discarded. */
function Editor({ title, slot, start, entry }: { title: string; slot: string; start: Draft; entry?: WholeFragment }) {
  const key = `draft ${slot}`;
  const [draft, setDraft] = useState(() => recall<Draft>(key) ?? start);
  const [isKept, setKept] = useState(true);
  const [error, setError] = useState<string>();
  const [busy, setBusy] = useState(false);
  const isDirty = (draft: Draft) => Object.keys(difference(draft.base, draft.mine)).length > 0;
  const newer = entry && entry.lastEdited !== draft.lastEdited ? entry : undefined;

  function update(next: Draft) {
    setDraft(next);
    setKept(remember(key, isDirty(next) ? next : undefined));
  }

  async function save(form: HTMLFormElement) {
    const signature = Object.fromEntries(new FormData(form));
    setBusy(true);
    setError(undefined);
    try {
      const saved = await (entry
        ? request(UpdateDocument, {
            id: entry.id,
            input: { ...signature, ...changesTo(entry, draft), ifLastEdited: draft.lastEdited },
          })
        : request(CreateDocument, {
            input: { ...draft.mine, id: draft.id, status: "Proposed", editor: recall<string>("name") },
          }));
      remember(key, undefined);
      go(entryPath(saved.entry), { notes: saved.notes });
    } catch (failure) {
      if (!(failure instanceof ApiError)) throw failure;
      if (failure.code === "NOT_FOUND") refresh();
      else if (failure.code !== "CONFLICT") setError(`${failure.message} Your draft is kept.`);
      else if (entry) refresh();
      else {
        update({ ...draft, id: newId() });
        setError("An earlier attempt was saved after all, and is in the log. Saving again makes a second decision.");
      }
    } finally {
      setBusy(false);
    }
  }

  const leave = entry ? entryPath(entry) : "/";
  async function discard() {
    remember(key, undefined);
    go(leave);
  }

  return (
    <>
      <Title>{title}</Title>
      <form
        id="editor"
        class="editor"
        onSubmit={(event) => {
          event.preventDefault();
          void save(event.currentTarget);
        }}
      >
        <DraftFields
          fields={draft.mine}
          onChange={(change) => update({ ...draft, mine: { ...draft.mine, ...change } })}
        />
        {entry && <Signature reason={draft.reason} onReason={(reason) => update({ ...draft, reason })} />}
      </form>
      {newer && <Conflict draft={draft} entry={newer} onResolve={update} />}
      {error && <Problem>{error}</Problem>}
      <div class="buttons actions">
        <button type="submit" form="editor" class="primary" disabled={busy || Boolean(newer)}>
          {entry ? "Save" : "Propose"}
        </button>
        {isDirty(draft) ? (
          <Action label="Discard draft" verb="Discard" tone="danger" question="Discard your draft?" action={discard} />
        ) : (
          <a class="button" href={leave}>
            Cancel
          </a>
        )}
        {isDirty(draft) && (
          <span class="quiet">
            {isKept ? "Your draft is kept in this browser." : "This browser cannot keep your draft. Do not reload."}
          </span>
        )}
      </div>
    </>
  );
}

/** Only what the person changed, with the line ends that the text had. */
function changesTo(entry: WholeFragment, { base, mine }: Draft) {
  const changes = difference(base, mine);
  return entry.decision.includes("\r\n")
    ? { ...changes, decision: changes.decision?.replaceAll("\n", "\r\n") }
    : changes;
}

function Conflict({ draft, entry, onResolve }: { draft: Draft; entry: WholeFragment; onResolve(draft: Draft): void }) {
  const rebased = rebase(draft, entry);
  const changes = changesBetween(draft.base, rebased.draft.base);
  if (draft.state !== stateOf(entry)) changes.unshift({ field: "state", from: draft.state, to: stateOf(entry) });
  const banner = useRef<HTMLDivElement>(null);
  useEffect(() => banner.current?.focus(), []);

  function resolve() {
    onResolve(rebased.draft);
    requestAnimationFrame(() => document.querySelector<HTMLElement>("[form=editor]")?.focus());
  }
  const clash = rebased.overruled.map((field) => (field === "decision" ? "text" : field)).join(" and ");
  return (
    <div class="banner proposed conflict" role="alert" ref={banner} tabIndex={-1}>
      <h2>Someone else has changed this decision</h2>
      <Changes changes={changes} />
      <p>
        {clash
          ? `You both changed the ${clash}. Yours will replace theirs there, so copy what you want to keep.`
          : "Your draft is kept, and their changes fit in with it."}
      </p>
      <button type="button" class="primary" onClick={resolve}>
        Continue with my draft
      </button>
    </div>
  );
}
