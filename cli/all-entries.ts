import type { DocumentTypeDecoration } from "@graphql-typed-document-node/core";
import type { Backend } from "../mcp-server/backend/client.ts";

interface Page<Node> {
  entries: { nodes: Node[]; pageInfo: { hasNextPage: boolean; endCursor: string | null } };
}

type Paged<Node> = DocumentTypeDecoration<Page<Node>, { project?: string | null; after?: string | null }>;

/** Every entry of the log or of one project, newest first, fetched as it is read. */
export async function* allEntries<Node>(backend: Backend, query: Paged<Node>, project?: string): AsyncGenerator<Node> {
  let after: string | null = null;
  do {
    const { entries }: Page<Node> = await backend.request(query, { project, after });
    yield* entries.nodes;
    after = entries.pageInfo.hasNextPage ? entries.pageInfo.endCursor : null;
  } while (after);
}
