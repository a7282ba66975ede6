import { request, useQuery } from "../api.ts";
import { FactSheetDocument, type ListingFragment, NamesDocument, RenameDocument } from "../generated.ts";
import { factSheetPath, go, withQuery } from "../navigation.ts";
import { counted, Loaded, Title } from "../parts/basics.tsx";
import { Action, Signature } from "../parts/dialog.tsx";
import { EntryList } from "../parts/entry-list.tsx";
import { Lineage } from "../parts/lineage.tsx";
import { useRights } from "../viewer.ts";

export function FactSheetPage({ name }: { name: string }) {
  const { mayEdit } = useRights();
  const others = useQuery(NamesDocument, {}).data?.factSheets ?? [];

  async function rename({ to = "", ...signature }: Record<string, string>) {
    const { renameFactSheet } = await request(RenameDocument, { input: { ...signature, from: name, to } });
    go(factSheetPath(to.trim()), {
      replace: true,
      notes: [`“${name}” is now “${to.trim()}” in ${counted(renameFactSheet, "decision")}.`],
    });
  }

  function group(heading: string, none: string | undefined, ...listings: ListingFragment[]) {
    const nodes = listings.flatMap(({ nodes }) => nodes);
    const total = listings.reduce((sum, { totalCount }) => sum + totalCount, 0);
    if (total === 0 && !none) return null;
    return (
      <section>
        <h2>
          {heading} <span class="quiet">{total}</span>
        </h2>
        {total === 0 ? <p class="quiet">{none}</p> : <EntryList entries={nodes} />}
        {total > nodes.length && (
          <p>
            These are the newest. <a href={withQuery("/", { factSheet: name })}>See all in the log</a>.
          </p>
        )}
      </section>
    );
  }

  return (
    <>
      <p class="meta">Fact sheet</p>
      <Title>{name}</Title>
      <div class="buttons actions">
        <a class="button" href={withQuery("/", { q: name })}>
          Find every mention
        </a>
        {mayEdit && (
          <Action label="Rename or merge" verb="Rename" question={`Rename “${name}”?`} action={rename}>
            <p>Every decision that carries it gets the new name. Choose a name that is in use to merge the two.</p>
            <label>
              New name
              <input name="to" list="fact-sheets" required autocomplete="off" />
            </label>
            <datalist id="fact-sheets">
              {others.map((other) => other.name !== name && <option key={other.name} value={other.name} />)}
            </datalist>
            <Signature />
          </Action>
        )}
      </div>
      <Loaded state={useQuery(FactSheetDocument, { name })}>
        {({ inForce, proposed, superseded, deprecated, rejected }) => (
          <>
            {group(
              "In force",
              "No decision in force carries this fact sheet. Others may still mention the system.",
              inForce,
            )}
            {group("Proposed", undefined, proposed)}
            {group("No longer applies", undefined, superseded, deprecated)}
            {group("Rejected", undefined, rejected)}
            <Lineage of={{ filter: { factSheet: name } }} />
          </>
        )}
      </Loaded>
    </>
  );
}
