import { shared } from "./shared.ts";

export const address = shared(new URL(location.href));

/** What the last write had to tell. It is shown until the person moves on. */
export const notices = shared<string[]>([]);

export function go(to: string, { replace = false, notes = [] as string[] } = {}) {
  history.replaceState({ scrollY }, "");
  history[replace ? "replaceState" : "pushState"](null, "", to);
  if (!replace) scrollTo(0, 0);
  notices.set(notes);
  address.set(new URL(location.href));
}

export function withQuery(path: string, values: Record<string, string | null | undefined>) {
  const query = new URLSearchParams(Object.entries(values).flatMap(([name, value]) => (value ? [[name, value]] : [])));
  return query.size > 0 ? `${path}?${query}` : path;
}

export const entryPath = ({ id }: { id: string }) => `/entries/${id}`;

// A name goes in the query string, where even ".." is only a name.
export const factSheetPath = (name: string) => withQuery("/fact-sheets", { name });
export const projectPath = (name: string) => withQuery("/projects", { name });

let isArriving = true;

/** The browser restores the scroll position, and jumps to a fragment, before there is content. This does it after. */
export function arrive() {
  if (!isArriving) return;
  isArriving = false;
  if (history.state?.scrollY) scrollTo(0, history.state.scrollY);
  else document.getElementById(decodeURIComponent(location.hash.slice(1)))?.scrollIntoView();
}

addEventListener("popstate", () => {
  isArriving = true;
  notices.set([]);
  address.set(new URL(location.href));
});

addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const href = link?.getAttribute("href") ?? "";
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (modified || link?.hasAttribute("target") || !/^\/(?![/\\])/.test(href)) return;
  event.preventDefault();
  go(href);
});
