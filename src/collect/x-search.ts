// Recent search gives the newest posts first, so a pass works backwards to where the last pass began.
import { MINUTE } from "./clock.ts";
import type { Feed } from "./feed.ts";
import { Refusal } from "./http.ts";
import type { Mark, XPage, XPosts } from "./x-posts.ts";

const SEARCH = "/2/tweets/search/recent";
export const SEARCH_REACH = 7 * 24 * 60 * MINUTE - MINUTE;
const [SMALLEST_PAGE, LARGEST_PAGE] = [10, 100];

interface Position {
  /** The newest post of the last finished pass. */
  floor?: Mark;
  /** The first and the last post of the pass under way. */
  newest?: Mark;
  oldest?: Mark;
}

/** Saves every result, and shows each to `onSaved`. */
export async function search(
  feed: Feed,
  posts: XPosts,
  bounds: Record<string, string | undefined>,
  onSaved?: (mark: Mark) => Promise<void>,
): Promise<void> {
  let next_token: string | undefined;
  do {
    const max_results = String(Math.max(SMALLEST_PAGE, Math.min(LARGEST_PAGE, feed.remaining())));
    const query = { ...bounds, max_results, next_token };
    const page = await posts.withFields(SEARCH, (fields) =>
      posts.api.json<XPage>(feed, SEARCH, { ...query, ...fields }),
    );
    await posts.save(feed, page, onSaved);
    next_token = page.meta?.next_token;
  } while (next_token);
}

/** Finishes a pass that was cut short, then fetches everything newer. */
export async function searchOnwards(feed: Feed, posts: XPosts, query: string): Promise<void> {
  const name = `x search ${query}`;
  let at = feed.position<Position>(name) ?? {};
  const moveTo = (position: Position) => {
    at = position;
    return feed.advance(name, position);
  };
  const pass = async (): Promise<void> => {
    const { floor, newest, oldest } = at;
    try {
      const bounds = { query, since_id: floor?.id, until_id: oldest?.id };
      await search(feed, posts, bounds, (mark) => moveTo({ floor, newest: at.newest ?? mark, oldest: mark }));
    } catch (error) {
      const refused = (bound: string) => error instanceof Refusal && error.message.includes(bound);
      const reach = feed.clock.now() - SEARCH_REACH;
      const reason = "X searches only the last seven days";
      if (floor && refused("since_id")) {
        feed.gap(floor.time, Math.max(floor.time, Math.min(reach, oldest?.time ?? reach)), reason);
        await moveTo({ newest, oldest });
        return pass();
      }
      if (!oldest || !refused("until_id")) throw error;
      feed.gap(Math.min(oldest.time, floor?.time ?? (newest ?? oldest).time - SEARCH_REACH), oldest.time, reason);
    }
    await moveTo({ floor: at.newest ?? floor });
  };
  try {
    if (at.oldest) await pass();
    await pass();
  } finally {
    // Between the last run's newest post and this one's oldest, however the run was stopped.
    if (at.floor && at.oldest)
      feed.gap(
        at.floor.time,
        at.oldest.time,
        "the search ended before it reached the earlier posts; the next run goes on",
      );
  }
}
