import { render } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { locked, setToken, useQuery } from "./api.ts";
import { ViewerDocument } from "./generated.ts";
import icon from "./icon.svg";
import { address, notices } from "./navigation.ts";
import { EditPage, NewPage } from "./pages/editor.tsx";
import { EntryPage } from "./pages/entry.tsx";
import { FactSheetPage } from "./pages/fact-sheet.tsx";
import { LogPage } from "./pages/log.tsx";
import { ProjectPage } from "./pages/project.tsx";
import { SignInPage } from "./pages/sign-in.tsx";
import { TalliesPage } from "./pages/tallies.tsx";
import { Loaded, NotFound, Title } from "./parts/basics.tsx";
import { useRights, ViewerRole } from "./viewer.ts";
import "./styles/base.css";
import "./styles/parts.css";
import "./styles/lists.css";
import "./styles/entry.css";
import "./styles/lineage.css";
import "./styles/forms.css";
import "./styles/prose.css";

function Page({ url }: { url: URL }) {
  const path = url.pathname.replace(/(.)\/$/, "$1");
  const query = Object.fromEntries(url.searchParams);
  const [, id, view] = /^\/entries\/(.+?)(?:\/(history|edit))?$/.exec(decodeURIComponent(path)) ?? [];

  const { mayEdit } = useRights();

  if (!mayEdit && (view === "edit" || path === "/new")) return <Title>Your token can only read</Title>;
  if (id)
    return view === "edit" ? (
      <EditPage key={id} id={id} />
    ) : (
      <EntryPage key={id} id={id} history={view === "history"} />
    );
  if (path === "/") return <LogPage query={query} />;
  if (path === "/new") return <NewPage key={url.search} query={query} />;
  if (path === "/fact-sheets")
    return query.name?.trim() ? <FactSheetPage key={query.name} name={query.name} /> : <TalliesPage of="factSheets" />;
  if (path === "/projects")
    return query.name?.trim() ? <ProjectPage key={query.name} name={query.name} /> : <TalliesPage of="projects" />;
  return <NotFound>There is no such page</NotFound>;
}

const SECTIONS = { "/": "Decisions", "/fact-sheets": "Fact sheets", "/projects": "Projects" };

function App() {
  const url = address.use();
  const notes = notices.use();
  const isLocked = locked.use();
  const identity = useQuery(ViewerDocument, {});
  const viewer = isLocked ? undefined : identity.data?.viewer;
  const role = viewer?.role ?? "reader";
  const main = useRef<HTMLElement>(null);
  const place = [url.pathname, url.searchParams.get("after")].join();
  const shown = useRef(place);

  // A screen reader and the Tab key start again at the new page or notice, as they would after a page load.
  useEffect(() => {
    if (shown.current !== place || notes.length > 0) main.current?.focus({ preventScroll: true });
    shown.current = place;
  }, [place, notes]);

  return (
    <>
      <a class="skip" href="#main">
        Skip to content
      </a>
      <header class="top">
        <img src={icon} alt="ADL" width="28" height="28" />
        <nav aria-label="Sections">
          {Object.entries(SECTIONS).map(([path, name]) => (
            <a key={path} href={path} aria-current={url.pathname === path ? "page" : undefined}>
              {name}
            </a>
          ))}
        </nav>
        {role !== "reader" && (
          <a class="button primary" href="/new" aria-label="New decision">
            New<span class="roomy">&nbsp;decision</span>
          </a>
        )}
      </header>
      <main id="main" ref={main} tabIndex={-1}>
        <div role="status">
          {notes.length > 0 && (
            <div class="banner info">
              {notes.map((note) => (
                <p key={note}>{note}</p>
              ))}
            </div>
          )}
        </div>
        {isLocked ? (
          <SignInPage />
        ) : (
          <Loaded state={identity.data ? { data: identity.data, busy: true } : identity}>
            {() => (
              <ViewerRole.Provider value={role}>
                <Page url={url} />
              </ViewerRole.Provider>
            )}
          </Loaded>
        )}
      </main>
      {viewer?.name && (
        <footer class="meta signed-in">
          Signed in as {viewer.name} ({role}){" "}
          <button type="button" onClick={() => setToken(undefined)}>
            Sign out
          </button>
        </footer>
      )}
    </>
  );
}

render(<App />, document.body);
