import "./app.css";
import "./steps.css";
import { render } from "preact";
import { useState } from "preact/hooks";
import { SIGNED_OUT } from "./api.ts";
import { Home } from "./home.tsx";
import { useWindowEvent } from "./hooks.ts";
import { SignIn } from "./sign-in.tsx";
import { StudyPage } from "./study.tsx";

function App() {
  const [hash, setHash] = useState(location.hash);
  const [signedOut, setSignedOut] = useState(false);
  useWindowEvent("hashchange", () => setHash(location.hash));
  useWindowEvent(SIGNED_OUT, () => setSignedOut(true));
  // A file dropped beside the target would otherwise replace the page.
  useWindowEvent("dragover", (event) => event.preventDefault());
  useWindowEvent("drop", (event) => event.preventDefault());

  const [, id, step] = hash.split("/");
  if (signedOut) return <SignIn onDone={() => setSignedOut(false)} />;
  return id ? <StudyPage key={id} id={id} asked={step} /> : <Home />;
}

render(<App />, document.body);
