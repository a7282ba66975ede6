import { request } from "../api.ts";
import { DeleteDocument, UpdateDocument, type UpdateEntryInput, type WholeFragment } from "../generated.ts";
import { entryPath, go, notices, withQuery } from "../navigation.ts";
import { useRights } from "../viewer.ts";
import { Action, Signature } from "./dialog.tsx";

/** The steps that a decision can take from where it is. */
export function EntryActions({ entry }: { entry: WholeFragment }) {
  const { id, ref, status, standing, lastEdited, supersedes } = entry;
  const { mayEdit, mayDelete } = useRights();
  if (!mayEdit) return null;

  const isOpen = status === "Proposed" && standing === "Current";
  const inForce = status === "Approved" && standing === "Current";

  // With ifLastEdited, nobody approves a text other than the one they read.
  const step = (label: string, change: UpdateEntryInput, effect: string, tone?: "primary") => (
    <Action
      key={label}
      label={label}
      tone={tone}
      question={`${label}: ${ref}?`}
      action={async (signature) => {
        const { notes } = await request(UpdateDocument, {
          id,
          input: { ...signature, ...change, ifLastEdited: lastEdited },
        });
        notices.set([`${ref} is saved.`, ...notes]);
      }}
    >
      <p>{effect}</p>
      <Signature />
    </Action>
  );

  async function remove() {
    const { notes } = await request(DeleteDocument, { id });
    go("/", { notes: [`${ref} is deleted.`, ...notes] });
  }

  const replacing = supersedes.length > 0 ? `, and supersedes ${supersedes.map(({ ref }) => ref).join(", ")}` : "";
  return (
    <div class="buttons actions">
      {isOpen && step("Approve", { status: "Approved" }, `It comes into force${replacing}.`, "primary")}
      {inForce &&
        entry.editedSinceApproval &&
        step("Approve the edits", { status: "Approved" }, "The text as it is now counts as approved.", "primary")}
      {isOpen && step("Reject", { standing: "Rejected" }, "It stays in the log as a proposal that was turned down.")}
      <a class="button" href={`${entryPath(entry)}/edit`}>
        Edit
      </a>
      {standing === "Current" && (
        <a class="button" href={withQuery("/new", { supersedes: id })}>
          Supersede
        </a>
      )}
      {inForce && step("Deprecate", { standing: "Deprecated" }, "It stops being in force, with nothing in its place.")}
      {standing !== "Current" &&
        entry.supersededBy.length === 0 &&
        step(
          "Reinstate",
          { standing: "Current" },
          status === "Approved" ? "It comes back into force." : "It becomes an open proposal again.",
        )}
      {mayDelete && (
        <Action label="Delete" verb="Delete for good" tone="danger" question={`Delete ${ref}?`} action={remove}>
          <p>
            “{entry.title}” and its history will be gone, and this cannot be undone. To retire a decision, deprecate or
            supersede it instead.
          </p>
        </Action>
      )}
    </div>
  );
}
