import examples from "../../docs/GRAPHQL-EXAMPLES.md";

const { GraphiQL, React, ReactDOM } = window;

// The tabs are the first examples of the guide, which a test runs.
const defaultTabs = [...examples.matchAll(/```graphql\n(.*?)```/gs)].slice(0, 4).map(([, query]) => ({ query }));

ReactDOM.createRoot(document.getElementById("playground")).render(
  React.createElement(GraphiQL, {
    fetcher: GraphiQL.createFetcher({ url: "/graphql", enableIncrementalDelivery: false }),
    defaultTabs,
  }),
);
