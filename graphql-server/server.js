import "../dist/graphql.js";
