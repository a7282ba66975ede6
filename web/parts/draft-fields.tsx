import { useEffect, useState } from "preact/hooks";
import { useQuery } from "../api.ts";
import type { Fields } from "../draft.ts";
import { NamesDocument } from "../generated.ts";
import { Markdown } from "./markdown.tsx";
import { NamesInput } from "./names-input.tsx";

const LINKS = { supersedes: "Supersedes", amends: "Amends", relatesTo: "Relates to" } as const;

export function DraftFields({ fields, onChange }: { fields: Fields; onChange(change: Partial<Fields>): void }) {
  const names = useQuery(NamesDocument, {}).data;
  const text = (field: "title" | "author" | "project" | "decision") => ({
    value: fields[field],
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => onChange({ [field]: currentTarget.value }),
  });

  // The preview waits for a pause in the typing, since diagrams are slow to draw.
  const [previewed, setPreviewed] = useState(fields.decision);
  useEffect(() => {
    const timer = setTimeout(() => setPreviewed(fields.decision), 200);
    return () => clearTimeout(timer);
  }, [fields.decision]);

  return (
    <>
      <label>
        Title
        <input required {...text("title")} />
      </label>
      <div class="pair">
        <label>
          Author
          <input required {...text("author")} />
        </label>
        <label>
          Project
          <input list="projects" placeholder="None" {...text("project")} />
        </label>
        <datalist id="projects">
          {names?.projects.map(({ name }) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <NamesInput
          label="Fact sheets"
          placeholder="Add a system"
          names={fields.factSheets}
          suggestions={names?.factSheets.map(({ name }) => name)}
          onChange={(factSheets) => onChange({ factSheets })}
        />
      </div>
      <div class="pair">
        <label>
          Text, in Markdown
          <textarea required rows={18} {...text("decision")} />
        </label>
        <section class="preview" aria-label="Preview">
          <span>Preview</span>
          <Markdown text={previewed} />
        </section>
      </div>
      <div class="pair">
        {(["supersedes", "amends", "relatesTo"] as const).map((kind) => (
          <NamesInput
            key={kind}
            label={LINKS[kind]}
            placeholder="Add a ref, such as ADR-7"
            names={fields[kind]}
            onChange={(refs) => onChange({ [kind]: refs })}
          />
        ))}
      </div>
    </>
  );
}
