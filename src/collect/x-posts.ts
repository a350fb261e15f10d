import { decodeHTMLStrict } from "entities";
import { rowsOfReplies } from "../io/records.ts";
import type { Feed, Post } from "./feed.ts";
import { type Api, Refusal } from "./http.ts";

/** A page of results, or a line of the stream. */
export interface XPage {
  data?: unknown;
  includes?: unknown;
  meta?: { next_token?: string };
  errors?: { title?: string }[];
  matching_rules?: { id: string }[];
  connection_issue?: string;
}

/** A post's place in a search. */
export interface Mark {
  id: string;
  time: number;
}

/**
 * X's endpoints are moving from `tweet.fields` to `post.fields` one by one, and the two do not offer the same names.
 * With the second, the author comes only with a profile that X charges for, so it is not asked for.
 */
const DIALECTS = {
  tweet: { fields: "created_at,author_id,lang,geo,note_tweet,referenced_tweets", originals: "referenced_tweets.id" },
  post: { fields: "created_at,lang,geo,note_post", originals: "referenced_posts" },
};

/** Asks for the fields that a saved post needs, and saves the posts of a reply. */
export class XPosts {
  private readonly movedPaths = new Set<string>();

  constructor(
    readonly api: Api,
    /** A repost's full text is in its original, which may be charged for. */
    private readonly mayHoldReposts: boolean,
  ) {}

  async withFields<T>(path: string, ask: (fields: Record<string, string>) => Promise<T>): Promise<T> {
    const noun = this.movedPaths.has(path) ? "post" : "tweet";
    const { fields, originals } = DIALECTS[noun];
    try {
      return await ask({
        [`${noun}.fields`]: fields,
        expansions: `geo.place_id${this.mayHoldReposts ? `,${originals}` : ""}`,
        "place.fields": "full_name,country_code",
      });
    } catch (error) {
      if (noun === "post" || !(error instanceof Refusal && /tweet\.fields|referenced_tweets/.test(error.message)))
        throw error;
      this.movedPaths.add(path);
      return this.withFields(path, ask);
    }
  }

  async save(feed: Feed, { data, includes }: XPage, onSaved?: (mark: Mark) => Promise<void>): Promise<void> {
    const rows = rowsOfReplies([{ data, includes }], "X API v2");
    const [texts, times, languages] = [rows.texts(), rows.times(), rows.cells("lang")];
    const [ids, authors, places, lats, lons] = (["id", "author", "place", "lat", "lon"] as const).map((role) =>
      rows.role(role),
    );
    const [histories, reposts] = [rows.role("withdraws"), rows.reposts(texts)];
    for (const [row, id] of ids.entries()) {
      if (!id) continue;
      const post: Post = {
        id,
        created_at: Number.isNaN(times[row]) ? null : new Date(times[row]).toISOString(),
        text: decodeHTMLStrict(texts[row]),
        author: authors[row],
        lang: languages[row] && languages[row] !== "und" ? languages[row] : null,
        is_repost: reposts[row],
        source: "x",
        url: `https://x.com/i/status/${id}`,
        place: places[row] || null,
        lat: lats[row] ? Number(lats[row]) : null,
        lon: lons[row] ? Number(lons[row]) : null,
      };
      // An edit is a new post, which lists its versions from the oldest on.
      const versions: string[] = JSON.parse(histories[row] || "[]");
      for (const outdated of versions.slice(0, -1)) await feed.remove(outdated);
      if ((versions.at(-1) ?? id) === id) await feed.save(post);
      else feed.pass();
      await onSaved?.({ id, time: times[row] || feed.clock.now() });
    }
  }
}
