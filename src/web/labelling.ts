// The state of labelling: which post is in view, and what a key or a tap may do to it.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { SampledPosts } from "../studies/views.ts";
import { call, type Failure, pathOf } from "./api.ts";
import { useIsShown, useWindowEvent } from "./hooks.ts";
import type { StepProps } from "./parts.tsx";
import { saveLabel } from "./saving.tsx";

export type Posts = SampledPosts["posts"];

export const SKIP = "";
/** A post stays this long after its label, so that the second half of a double tap does not fall on the next. */
const LINGER_MS = 350;

interface State {
  posts: Posts;
  at: number;
  /** The label on its way to the server. */
  saving?: string;
  error?: string;
}

function firstOpen(posts: Posts): number {
  const index = posts.findIndex((post) => post.label === null);
  return index < 0 ? posts.length : index;
}

export function useLabelling({ study, text }: StepProps, loaded: Posts) {
  const [state, setState] = useState<State>({ posts: loaded, at: firstOpen(loaded) });
  const { posts, at } = state;
  const isShown = useIsShown();
  // Events from before this moment were meant for another post. State would come too late for two in one frame.
  const openSince = useRef(0);
  useLayoutEffect(() => {
    openSince.current = state.saving === undefined ? performance.now() : Infinity;
  }, [posts, at, state.saving]);

  const fetchPosts = async () => (await call<SampledPosts>("GET", pathOf(study, "/sample", { text }))).posts;
  // Another tab may have gone further meanwhile.
  useWindowEvent("focus", async () => {
    const now = await fetchPosts().catch(() => posts);
    if (now.every(({ label }, index) => label === posts[index]?.label)) return;
    setState((last) => (last === state ? { posts: now, at: posts[at]?.label ? at : firstOpen(now) } : last));
  });

  const give = async (label: string, event: Event) => {
    const post = posts.at(at);
    if (!post || event.timeStamp < openSince.current) return;
    openSince.current = Infinity;
    setState({ posts, at, saving: label });
    const lingered = new Promise((resolve) => setTimeout(resolve, LINGER_MS));
    const after = await saveLabel(
      { study, text, row: post.row, position: at + 1, label, was: post.label },
      isShown,
    ).then(
      (): State => {
        const now = posts.with(at, { ...post, label });
        return { posts: now, at: post.label === null ? firstOpen(now) : at + 1 };
      },
      async ({ status, message }: Failure): Promise<State> => {
        if (status !== 409) return { posts, at, error: `That label was not saved, so give it again. ${message}` };
        const now = await fetchPosts().catch(() => posts);
        return { posts: now, at: post.label === null ? firstOpen(now) : at, error: message };
      },
    );
    if (!after.error || after.at !== at) await lingered;
    setState(after);
  };
  const goTo = (to: number) => {
    if (openSince.current < Infinity && to >= 0 && to <= posts.length) setState({ posts, at: to });
  };
  return { ...state, give, goTo };
}
