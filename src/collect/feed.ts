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

/** Which posts to ask for. */
export interface Selection {
  /** Words or phrases, of which a post must hold one. */
  keywords?: string[];
  /** ISO 639-1 codes. */
  languages?: string[];
  /** The service's address. Mastodon has no default. */
  server?: string;
  /** Mastodon: read these hashtags' timelines, not the public one. */
  tags?: string[];
  /** Mastodon: only the server's own posts. */
  local?: boolean;
  /** X: search the last seven days, instead of listening to the stream. */
  search?: boolean;
  /** X: a query in X's own syntax, instead of keywords. */
  query?: string;
  /** X and Mastodon: collect nothing, but look up the saved posts and remove those since deleted. */
  recheck?: boolean;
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
  removeAuthor(author: string): Promise<void>;
  /** Where reading of the stream or timeline called `name` stopped. */
  position<Position>(name: string): Position | undefined;
  /** Call it once everything before the position is saved. */
  advance(name: string, position: unknown): Promise<void>;
  gap(from: number, to: number, reason: string): void;
  notice(message: string): void;
}
