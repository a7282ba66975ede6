import { setToken, token } from "../api.ts";
import { Problem, Title } from "../parts/basics.tsx";

export const SignInPage = () => (
  <form
    class="sign-in"
    onSubmit={(event) => {
      event.preventDefault();
      setToken(String(new FormData(event.currentTarget).get("token")).trim());
    }}
  >
    <Title>Sign in</Title>
    <p class="quiet">
      This log needs a token. Whoever runs it can make you one with <code>adl token create</code>.
    </p>
    {token.get() && <Problem>That token is unknown or has been revoked.</Problem>}
    <label>
      Token
      <input name="token" type="password" required pattern="\s*[!-~]+\s*" autocomplete="current-password" />
    </label>
    <button type="submit" class="primary">
      Sign in
    </button>
  </form>
);
