// X's API, version 2. Each post read is charged for, so all filtering is left to X.
import { InputError } from "../base/errors.ts";
import type { Feed } from "./feed.ts";
import { baseLanguage } from "./filter.ts";
import { Api, Refusal, serverAddress, tokenFrom } from "./http.ts";
import type { Selection } from "./options.ts";
import { X_BACK_OFF } from "./retry.ts";
import { XPosts } from "./x-posts.ts";
import { needsQuery } from "./x-rules.ts";
import { searchOnwards } from "./x-search.ts";
import { followStream } from "./x-stream.ts";

const TOKEN = "X_BEARER_TOKEN";
const LOOKUP_SIZE = 100;

/** Keywords stay words: none is read as an operator. */
function term(keyword: string): string {
  const word = keyword.trim();
  if (word.endsWith("*")) throw new InputError(`X matches whole words only. List the endings of ${word} as keywords.`);
  const bare = /^[#@$]?[\p{L}\p{N}_]+$/u.test(word) && !/^(or|and)$/i.test(word);
  return bare ? word : `"${word.replace(/["\\]/g, "\\$&")}"`;
}

export function queryOf({ query, keywords = [], languages = [] }: Selection): string | undefined {
  if (query && keywords.length)
    throw new InputError((option) => `Give ${option("keywords")} or ${option("query")}, not both.`, {
      option: "query",
    });
  const anyOf = (terms: string[]) => (terms.length > 1 ? `(${terms.join(" OR ")})` : terms.join(""));
  const spoken = anyOf(languages.map((code) => `lang:${baseLanguage(code)}`));
  if (query) return spoken ? `(${query}) ${spoken}` : query;
  if (keywords.length) return [anyOf(keywords.map(term)), spoken, "-is:retweet"].filter(Boolean).join(" ");
  if (spoken) throw needsQuery("X cannot select by language alone.");
  return undefined;
}

async function recheck(feed: Feed, api: Api): Promise<void> {
  const ids = [...feed.saved()].filter((post) => post.source === "x").map((post) => post.id);
  if (ids.length > feed.remaining()) {
    throw new InputError(
      (option) => `Looking up the saved posts costs ${ids.length} reads. Raise ${option("maxPosts")} to allow that.`,
      { option: "maxPosts" },
    );
  }
  for (let first = 0; first < ids.length; first += LOOKUP_SIZE) {
    const query = { ids: ids.slice(first, first + LOOKUP_SIZE).join(",") };
    const reply = await api.json<{ errors?: { resource_id?: string; type?: string }[] }>(feed, "/2/tweets", query);
    for (const { resource_id, type = "" } of reply.errors ?? []) {
      // Deleted, or since protected or suspended.
      if (resource_id && /resource-not-found|not-authorized-for-resource/.test(type)) await feed.remove(resource_id);
    }
  }
}

export function collector(selection: Selection): (feed: Feed) => Promise<void> {
  const query = queryOf(selection);
  if (selection.search && !query) throw needsQuery("A search needs something to look for.");
  const token = tokenFrom(TOKEN);
  if (!token) throw new InputError(`Set ${TOKEN} to your app's bearer token, from X's developer console.`);
  const api = new Api(serverAddress(selection.server ?? "api.x.com", "https"), X_BACK_OFF, token);
  const posts = new XPosts(api, !query?.includes("-is:retweet"));

  return async (feed) => {
    try {
      if (selection.recheck) await recheck(feed, api);
      else if (selection.search && query) await searchOnwards(feed, posts, query);
      else await followStream(feed, posts, query);
    } catch (error) {
      if (!(error instanceof Refusal) || ![401, 402, 403, 429].includes(error.status)) throw error;
      throw new InputError(`${error.message}\nCheck ${TOKEN}, and your app's access and credit.`);
    }
  };
}
