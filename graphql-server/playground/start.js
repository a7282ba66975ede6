import examples from "../../docs/GRAPHQL-EXAMPLES.md";

const { GraphiQL, React, ReactDOM } = window;

// The tabs are the first examples of the guide, which a test runs.
const defaultTabs = [...examples.matchAll(/```graphql\n(.*?)```/gs)].slice(0, 4).map(([, query]) => ({ query }));

// Whoever has signed in to the web UI is signed in here. An Authorization in the Headers tab goes before it.
const token = JSON.parse(localStorage.getItem("adl token"));
const fetchAsViewer = (url, options) => {
  const headers = new Headers(options.headers);
  if (token && !headers.has("authorization")) headers.set("authorization", `Bearer ${token}`);
  return fetch(url, { ...options, headers });
};

ReactDOM.createRoot(document.getElementById("playground")).render(
  React.createElement(GraphiQL, {
    fetcher: GraphiQL.createFetcher({ url: "/graphql", enableIncrementalDelivery: false, fetch: fetchAsViewer }),
    defaultTabs,
  }),
);
