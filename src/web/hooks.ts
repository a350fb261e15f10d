import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { call } from "./api.ts";

const RETRY_MS = 2000;

interface Loading<T> {
  value?: T;
  error?: string;
  pending: boolean;
}

/** Asks the server whenever `path` changes, keeping the last reply meanwhile. */
export function useReply<T>(path: string, method = "GET") {
  const [state, setState] = useState<Loading<T>>({ pending: true });
  const [turn, setTurn] = useState(0);
  useEffect(() => {
    let current = true;
    setState((last) => ({ ...last, pending: true }));
    call<T>(method, path).then(
      (value) => current && setState({ value, pending: false }),
      (error: Error) => current && setState(({ value }) => ({ value, error: error.message, pending: false })),
    );
    return () => {
      current = false;
    };
  }, [path, method, turn]);
  const replace = (value: T) => {
    setState({ value, pending: false });
    setTurn((last) => last + 1);
  };
  return { ...state, replace, reload: () => setTurn((last) => last + 1) };
}

/** Asks again after `ms`, and after any failure, so that the page recovers when the server comes back. */
export function useRefresh({ pending, error, reload }: Loading<unknown> & { reload(): void }, ms?: number): void {
  const wait = error ? RETRY_MS : ms;
  useEffect(() => {
    const timer = pending || !wait ? undefined : setTimeout(reload, wait);
    return () => clearTimeout(timer);
  });
}

/** Runs what a button does, and tells whether it is under way or has failed. */
export function useAction() {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  const run = (action: () => Promise<unknown>) => {
    setState({ busy: true });
    return action().then(
      () => setState({ busy: false }),
      (error: Error) => setState({ busy: false, error: error.message }),
    );
  };
  return { ...state, run };
}

export function useWindowEvent<Fired extends Event>(type: string, listener: (event: Fired) => void): void {
  useLayoutEffect(() => {
    addEventListener(type, listener as EventListener);
    return () => removeEventListener(type, listener as EventListener);
  });
}
