import { useState } from "preact/hooks";
import { call } from "./api.ts";
import { Frame } from "./frame.tsx";
import { useAction } from "./hooks.ts";
import { Card, Field, Problem } from "./parts.tsx";

export function SignIn({ onDone }: { onDone(): void }) {
  const [token, setToken] = useState("");
  const action = useAction();
  const submit = (event: Event) => {
    event.preventDefault();
    action.run(() => call("POST", "/v1/session", undefined, { authorization: `Bearer ${token.trim()}` }).then(onDone));
  };
  return (
    <Frame>
      <Card title="Sign in" lead="This server is shared. Ask whoever started it for its token.">
        <form onSubmit={submit}>
          <Field name="Token">
            <input type="password" required value={token} onInput={(event) => setToken(event.currentTarget.value)} />
          </Field>
          <Problem message={action.error && "Signing in failed. Check the token, and try again."} />
          <div class="actions">
            <button type="submit" class="primary" disabled={action.busy}>
              Sign in
            </button>
          </div>
        </form>
      </Card>
    </Frame>
  );
}
