import type { DocumentTypeDecoration } from "@graphql-typed-document-node/core";
import { useEffect, useState } from "preact/hooks";
import { shared } from "./shared.ts";
import { recall, remember } from "./storage.ts";

export class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

const writes = shared(0);

export const token = shared(recall<string>("token"));

/** Whether the server has refused the token, or the lack of one. */
export const locked = shared(false);

export function setToken(value: string | undefined) {
  remember("token", value);
  token.set(value);
  locked.set(false);
  refresh();
}

export async function request<Result, Variables>(
  operation: DocumentTypeDecoration<Result, Variables>,
  variables: NoInfer<Variables>,
): Promise<Result> {
  const query = String(operation);
  const { data, errors } = await fetch("/graphql", {
    method: "POST",
    headers: { "content-type": "application/json", ...(token.get() && { authorization: `Bearer ${token.get()}` }) },
    body: JSON.stringify({ query, variables }),
    signal: AbortSignal.timeout(30_000),
  })
    .then((response) => response.json())
    .catch(() =>
      Promise.reject(
        new ApiError("UNAVAILABLE", "The server cannot be reached. If it has stopped, start it with “adl serve”."),
      ),
    );
  if (errors?.[0].extensions.code === "UNAUTHENTICATED") locked.set(true);
  if (errors) throw new ApiError(errors[0].extensions.code, errors[0].message);
  if (/^\s*mutation/.test(query)) refresh();
  return data;
}

/** Loads again all that is on the screen. */
export const refresh = () => writes.set(writes.get() + 1);

export interface Loading<Data> {
  data?: Data;
  error?: ApiError;
  /** While this is true, `data` is the answer to an earlier question. */
  busy: boolean;
}

/** Loads when the key changes, and after every write. An answer that comes too late is dropped. */
export function useLoad<Data>(key: unknown, load: () => Promise<Data>): Loading<Data> {
  const question = JSON.stringify([key, writes.use()]);
  const [answer, setAnswer] = useState<{ question?: string; data?: Data; error?: ApiError }>({});
  useEffect(() => {
    let wanted = true;
    load().then(
      (data) => wanted && setAnswer({ question, data }),
      (error) => wanted && setAnswer(({ data }) => ({ question, data, error })),
    );
    return () => {
      wanted = false;
    };
  }, [question]);
  return { ...answer, busy: answer.question !== question };
}

export const useQuery = <Result, Variables>(
  operation: DocumentTypeDecoration<Result, Variables>,
  variables: NoInfer<Variables>,
) => useLoad(variables, () => request(operation, variables));
