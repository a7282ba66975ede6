import type { Request } from "express";
import { badInput, quote } from "../../common/failure.ts";

export const hasBody = (method: string) => /^(post|patch)$/i.test(method);

/** A tool's arguments, from the body or the query string. One in the wrong place is refused, never ignored. */
export function argumentsOf({ method, originalUrl, query, body = {}, params }: Request): object {
  if (typeof body !== "object" || body === null || Array.isArray(body))
    throw badInput("The body must be a JSON object.");
  // This throws on escapes that are not UTF-8, which the query parser turns into a term that matches nothing.
  decodeURIComponent(originalUrl.replace(/%(?![\da-f]{2})/gi, ""));

  const [args, other, place] = hasBody(method) ? [body, query, "JSON body"] : [query, body, "query string"];
  const [stray] = Object.keys(other);
  if (stray) throw badInput(`Unknown argument ${quote(stray)} here. ${method} takes its arguments in the ${place}.`);
  const id = [params.id ?? []].flat().filter(Boolean).join("/");
  if (!id) return args;
  if ((args.id ?? id) !== id) throw badInput("id differs from the one in the path. Leave it out.");
  return { ...args, id };
}
