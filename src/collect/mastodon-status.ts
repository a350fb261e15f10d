import { rowsOfReplies } from "../io/records.ts";
import type { Post } from "./feed.ts";
import { baseLanguage, postFilter } from "./filter.ts";
import type { Api } from "./http.ts";
import type { Selection } from "./options.ts";

export interface Status {
  id: string;
  uri: string;
  url?: string | null;
  created_at: string;
  edited_at?: string | null;
  language?: string | null;
  account: { acct: string };
  reblog?: Status | null;
}

export interface Server {
  api: Api;
  token?: string;
  local: boolean;
  /** The post in a status, unless the filters reject it. */
  read(status: Status): Post | undefined;
}

export function statusReader(host: string, selection: Selection): Server["read"] {
  const wanted = postFilter(selection);
  return (status) => {
    const { language } = status.reblog ?? status;
    const [text] = rowsOfReplies([status], "Mastodon").texts();
    if (!wanted(text, language ? [language] : [])) return undefined;
    const { acct } = status.account;
    return {
      id: status.uri,
      created_at: status.created_at,
      text,
      author: acct.includes("@") ? acct : `${acct}@${host}`,
      lang: language ? baseLanguage(language) : null,
      is_repost: !!status.reblog,
      source: "mastodon",
      url: status.url ?? null,
      status: `${host}/${status.id}`,
      edited_at: status.edited_at ?? null,
    };
  };
}
