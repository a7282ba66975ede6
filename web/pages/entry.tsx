import { useQuery } from "../api.ts";
import { EntryDocument, type WholeFragment } from "../generated.ts";
import { entryPath, projectPath } from "../navigation.ts";
import { Badge, EntryLink, FactSheets, Loaded, Title, When } from "../parts/basics.tsx";
import { EntryActions } from "../parts/entry-actions.tsx";
import { History } from "../parts/history.tsx";
import { Lineage } from "../parts/lineage.tsx";
import { Markdown } from "../parts/markdown.tsx";

export function EntryPage({ id, history }: { id: string; history: boolean }) {
  return (
    <Loaded state={useQuery(EntryDocument, { id })}>
      {({ entry }) => (
        <article>
          <p class="meta">
            <span class="ref">{entry.ref}</span>
            <Badge entry={entry} />
          </p>
          <Title>{entry.title}</Title>
          <Caveats entry={entry} />
          <div class="toolbar">
            <nav class="tabs" aria-label="Views">
              <a href={entryPath(entry)} aria-current={history ? undefined : "page"}>
                Decision
              </a>
              <a href={`${entryPath(entry)}/history`} aria-current={history ? "page" : undefined}>
                History
              </a>
            </nav>
            <EntryActions entry={entry} />
          </div>
          <div class="columns">
            <div>{history ? <History entry={entry} /> : <Markdown text={entry.decision} file={entry} />}</div>
            <Facts entry={entry} />
          </div>
          {!history && <Lineage of={{ id: entry.id }} />}
        </article>
      )}
    </Loaded>
  );
}

const RETIRED = {
  Superseded: "This decision has been superseded, and no longer applies.",
  Deprecated: "This decision has been deprecated, and no longer applies.",
  Rejected: "This proposal was rejected.",
};

/** What a reader must know before relying on the text. */
function Caveats({ entry }: { entry: WholeFragment }) {
  if (entry.standing !== "Current") {
    return (
      <div class="banner retired">
        <p>
          <strong>{RETIRED[entry.standing]}</strong>
        </p>
        {entry.supersededBy.map((next) => (
          <p key={next.id}>
            Read <EntryLink entry={next} /> instead.
          </p>
        ))}
      </div>
    );
  }
  const amendments = entry.amendedBy.filter(({ status, standing }) => status === "Approved" && standing === "Current");
  if (amendments.length === 0 && !entry.editedSinceApproval) return null;
  return (
    <div class="banner proposed">
      {amendments.map((other) => (
        <p key={other.id}>
          Changed in part by <EntryLink entry={other} />.
        </p>
      ))}
      {entry.editedSinceApproval && (
        <p>
          It has been edited since it was approved. <a href={`${entryPath(entry)}/history`}>See what changed</a>.
        </p>
      )}
    </div>
  );
}

const LINKS = {
  supersededBy: "Superseded by",
  amendedBy: "Amended by",
  supersedes: "Supersedes",
  amends: "Amends",
  relatesTo: "Related",
} as const;

function Facts({ entry }: { entry: WholeFragment }) {
  const links = Object.entries(LINKS).map(
    ([field, label]) =>
      [
        label,
        entry[field as keyof typeof LINKS].map((other) => (
          <p key={other.id}>
            <EntryLink entry={other} /> <Badge entry={other} />
          </p>
        )),
      ] as const,
  );
  const facts = [
    ["Author", entry.author],
    ["Created", <When key="created" at={entry.created} />],
    ["Last edited", <When key="edited" at={entry.lastEdited} withTime />],
    ["Project", entry.project && <a href={projectPath(entry.project)}>{entry.project}</a>],
    ["Fact sheets", entry.factSheets.length > 0 && <FactSheets names={entry.factSheets} />],
    ...links.filter(([, list]) => list.length > 0),
    ["Imported from", entry.source],
  ] as const;

  return (
    <dl class="facts">
      {facts.map(
        ([label, value]) =>
          value && (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
