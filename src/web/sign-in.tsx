import { useState } from "preact/hooks";
import { call, type Failure, SESSION, STUDIES } from "./api.ts";
import { Frame } from "./frame.tsx";
import { useAction, useWindowEvent } from "./hooks.ts";
import { Card, Field, Problem, submitting } from "./parts.tsx";

const WRONG = "That is not this server's token. Unless one is set, the server makes a new one each time it starts.";

export function SignIn({ onDone }: { onDone(): void }) {
  const [typed, setTyped] = useState("");
  const action = useAction();
  // The printed address may have been opened in another tab.
  useWindowEvent("focus", () => call("GET", STUDIES).then(onDone, () => {}));
  const signIn = async () => {
    const token = typed.trim().replace(/^https?:.*\?token=/, "");
    if (/[^!-~]/.test(token)) throw new Error(WRONG);
    await call("POST", SESSION, undefined, { headers: { authorization: `Bearer ${token}` } }).then(
      onDone,
      (error: Failure) => Promise.reject(error.status === 401 ? new Error(WRONG) : error),
    );
  };
  return (
    <Frame signedOut>
      <Card
        title="Sign in"
        lead="Open the address that Tonemill printed when it started, or paste it here. On a shared server, ask whoever started it for the token."
      >
        <form onSubmit={submitting(() => action.run(signIn))}>
          <Field name="Token">
            <input type="password" required value={typed} onInput={(event) => setTyped(event.currentTarget.value)} />
          </Field>
          <Problem message={action.error} />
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
