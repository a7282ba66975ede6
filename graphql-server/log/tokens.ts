import { createHash, randomBytes } from "node:crypto";
import { badInput, Failure, quote } from "../../common/failure.ts";
import type { Role, Viewer } from "../generated.ts";
import { type Store, write } from "../store/engine.ts";
import { allTokens, hasTokens, insertToken, markRevoked, tokenByHash } from "../store/tokens.ts";

/** A token is 256 random bits, which no one can guess, so a fast hash protects it as well as a slow one. */
const hashOf = (token: string) => createHash("sha256").update(token).digest("hex");

const isActive = async (store: Store, name: string) =>
  (await allTokens(store)).some((token) => token.name === name && !token.revoked);

export function createToken(store: Store, name: string, role: Role): Promise<string> {
  if (!/^[\p{L}\p{N}][\p{L}\p{M}\p{N} .@_+-]{0,99}$/u.test(name)) {
    throw badInput(
      `A token's name has at most 100 letters, digits, spaces and . @ _ + -, which ${quote(name)} does not meet.`,
    );
  }
  return write(store, async (store) => {
    if (await isActive(store, name))
      throw new Failure("CONFLICT", `A token named ${quote(name)} exists. Revoke it, or choose another name.`);
    const token = `adl_${randomBytes(32).toString("base64url")}`;
    await insertToken(store, { hash: hashOf(token), name, role, created: new Date().toISOString() });
    return token;
  });
}

export const revokeToken = (store: Store, name: string) =>
  write(store, async (store) => {
    if (!(await isActive(store, name)))
      throw new Failure("NOT_FOUND", `Token ${quote(name)} not found. \`adl token list\` shows the names.`);
    await markRevoked(store, name, new Date().toISOString());
  });

/** Asks the store every time, so that a revocation holds at once. A log with no token is open, unless it is `exposed`. */
export async function identify(store: Store, token: string | undefined, exposed: boolean): Promise<Viewer> {
  const known = token && (await tokenByHash(store, hashOf(token)));
  if (known) return known;
  if (!exposed && !(await hasTokens(store))) return { name: null, role: "admin" };
  const problem = token ? "The token is unknown or revoked" : "This log needs a token";
  throw new Failure(
    "UNAUTHENTICATED",
    `${problem}. Get one from \`adl token create\`, and put it in ADL_TOKEN or send it as "Authorization: Bearer TOKEN".`,
  );
}
