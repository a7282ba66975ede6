import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { type Loading, refresh } from "../api.ts";
import type { NamedFragment } from "../generated.ts";
import { arrive, entryPath, factSheetPath } from "../navigation.ts";

type Stated = Pick<NamedFragment, "status" | "standing">;

const STATES = { Approved: "In force", Proposed: "Proposed" };

export const stateOf = ({ status, standing }: Stated) => (standing === "Current" ? STATES[status] : standing);

/** The class that colours anything by a decision's state. */
export const toneOf = ({ status, standing }: Stated) => (standing === "Current" ? status.toLowerCase() : "retired");

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const Badge = ({ entry }: { entry: Stated }) => <span class={`badge ${toneOf(entry)}`}>{stateOf(entry)}</span>;

export const EntryLink = ({ entry }: { entry: NamedFragment }) => (
  <a href={entryPath(entry)}>
    {entry.ref}: {entry.title}
  </a>
);

export const FactSheets = ({ names }: { names: string[] }) => (
  <>
    {names.map((name) => (
      <a key={name} class="chip" href={factSheetPath(name)}>
        {name}
      </a>
    ))}
  </>
);

/** A day is shown in UTC, in which imported dates are midnight. A time is shown in the reader's zone. */
export function When({ at, withTime = false }: { at: string; withTime?: boolean }) {
  const options = withTime ? ({ timeStyle: "short" } as const) : { timeZone: "UTC" };
  return <time dateTime={at}>{new Date(at).toLocaleString(undefined, { dateStyle: "medium", ...options })}</time>;
}

/** The page's heading, which also names the tab. */
export function Title({ children }: { children: string }) {
  useEffect(() => {
    document.title = `${children} · ADL`;
  }, [children]);
  return <h1>{children}</h1>;
}

export const Problem = ({ children }: { children: ComponentChildren }) => (
  <div class="banner problem" role="alert">
    {children}
  </div>
);

export const NotFound = ({ children }: { children: string }) => (
  <>
    <Title>{children}</Title>
    <p>
      The address may be mistyped, or what it led to has been deleted. <a href="/">Search all decisions</a>.
    </p>
  </>
);

/** Shows data once it is there. What was loaded before stays, so that a failed reload takes nothing away. */
export function Loaded<Data>({ state, children }: { state: Loading<Data>; children(data: Data): ComponentChildren }) {
  const { data, error, busy } = state;
  useEffect(() => {
    if (!busy) arrive();
  }, [busy]);

  if (error?.code === "NOT_FOUND") return <NotFound>There is no such decision</NotFound>;
  return (
    <>
      {error && (
        <Problem>
          <p>{error.message}</p>
          {error.code === "UNAVAILABLE" ? (
            <button type="button" onClick={refresh}>
              Try again
            </button>
          ) : (
            <a href="/">Go to all decisions</a>
          )}
        </Problem>
      )}
      {data !== undefined && children(data)}
      {data === undefined && !error && <div class="skeleton" role="progressbar" aria-label="Loading" />}
    </>
  );
}
