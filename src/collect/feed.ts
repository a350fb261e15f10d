// What a service's collector is handed, and what it hands back.
import type { Clock } from "./clock.ts";

export const SERVICES = ["bluesky", "mastodon", "x"] as const;
export type Service = (typeof SERVICES)[number];

/** One line of the output. See docs/collect.md. */
export interface Post {
  id: string;
  created_at: string | null;
  text: string;
  author: string;
  lang: string | null;
  is_repost: boolean;
  source: Service;
  url: string | null;
  place?: string | null;
  lat?: number | null;
  lon?: number | null;
  /** Mastodon only: `host/id`, the post's name on the server that it was read from. */
  status?: string;
  /** Mastodon only. */
  edited_at?: string | null;
}

/** A stretch of time from which posts or deletions may be missing. */
export interface Gap {
  from: string;
  to: string;
  reason: string;
}

/** What identifies a saved post. */
export type PostKey = Pick<Post, "id" | "author" | "source" | "status" | "edited_at">;

export interface Feed {
  readonly clock: Clock;
  /** Fires when the collector should stop. */
  readonly signal: AbortSignal;
  /** How many more posts are wanted. */
  remaining(): number;
  saved(): Iterable<PostKey>;
  /** The id of the saved post with this `status`. */
  idOfStatus(status: string): string | undefined;
  /** Saves a post, unless it is saved already. Throws once the collector should stop. */
  save(post: Post): Promise<void>;
  /** Counts a post that was paid for but is not wanted. */
  pass(): void;
  /** Replaces the saved post with this id, if there is one. */
  edit(post: Post): Promise<void>;
  remove(id: string): Promise<void>;
  /** Removes a post that the service may send again, and which is then saved again. */
  suspend(id: string): Promise<void>;
  idsBy(author: string): string[];
  /** Where reading of the stream or timeline called `name` stopped. */
  position<Position>(name: string): Position | undefined;
  /** Call it once everything before the position is saved. */
  advance(name: string, position: unknown): Promise<void>;
  gap(from: number, to: number, reason: string): void;
  /** Call it as the run ends, if posts since `from` have not been read. Stopping at the wanted count leaves no gap. */
  endsBehind(from: number, reason: string, to?: number): void;
  notice(message: string): void;
  /** Tells of a failure or a rate limit that the collector now waits out. */
  stalled(message: string): void;
}
