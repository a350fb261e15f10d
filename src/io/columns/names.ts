// The names that columns usually have. Within a role, an earlier list beats a later one.

const words = (list: string) => list.split(" ");

const joined = (firsts: string, seconds: string) =>
  words(firsts).flatMap((first) => words(seconds).map((second) => first + second));

export const ROLE_NAMES = {
  text: [
    words("fulltext"),
    [
      ...words("text originaltweet rawcontent"),
      ...joined("tweet review comment post message feedback", "text body content description"),
    ],
    [
      ...words("tweet review comment body content contents message post sentence feedback selftext verbatim"),
      ...joined("user customer guest", "review comment feedback"),
    ],
    words("tweets reviews comments messages posts texts response answer opinion phrase caption hitsentence snippet"),
    words("texto texte testo tekst kommentar commentaire comentario comentário commento reseña opinión mensaje"),
    words(
      "avis recensione recenzja opinia ulasan komentar yorum отзыв текст комментарий 评论 评论内容 内容 レビュー コメント 本文 리뷰 내용",
    ),
  ],
  label: [
    words("label labels"),
    words("sentiment class target polarity gold airlinesentiment sentimentlabel"),
    words("rating stars starrating overall score"),
    words("category emotion emotions"),
    words("etiqueta sentimiento clase polaridad étiquette classe polarité rótulo sentimento etichetta stimmung klasse"),
    words("categoría categoria catégorie kategorie bewertung"),
  ],
  time: [
    words("createdat createdutc timestamp datetime tweetat tweetcreated postedat publishedat unixtimestamp"),
    words("date reviewdate postdate tweetdate dateposted created createddate createdtime posted published"),
    words("publisheddate datepublished datecreated createtime commentdate reviewedat reviewtime"),
    words("time day at ts datum fecha data when"),
  ],
  place: [
    words("place placename placefullname location tweetlocation"),
    words("userlocation authorlocation"),
    words("city"),
    words("state region"),
    words("ubicación lugar ciudad lieu ville ort stadt cidade"),
  ],
  country: [words("country countrycode authorcountry")],
  lat: [words("lat latitude")],
  lon: [words("lon lng long longitude")],
  id: [words("idstr"), words("id"), words("tweetid statusid postid reviewid commentid textid messageid"), words("uri")],
  repost: [words("isretweet isrepost repost isreblog")],
  author: [words("author sender authorid userid username screenname user handle authorname profilename reviewerid")],
};

/** The surer names first. */
export const TITLE_NAMES = [
  ...joined("review comment reviewcomment", "title headline heading header summary"),
  ...words("title headline heading header summary subject titulo título titre titel titolo tytuł"),
];

/** Tested on a path. */
export const ABOUT_AUTHOR = /user|author|account|profile|birth|join|bio\b/i;
/** Tested on the words of a name. It is the business's answer, not the review. */
export const ABOUT_REPLY =
  /^(\S+ ){0,2}repl(y|ied)\b(?! to)|(developer|dev|owner|company|business|seller|host|manage\w*|brand|store|shop|admin|hotel) ?(resp|answer|repl|comment)|^response (from|by)|respond(ed)? (at|date)/;

const NESTED_ROLES = words("text time place country lat lon");

/** The columns that have a role's usual names, the best names first, and after those the same names inside JSON. */
export function byUsualName<Column extends { path: string; lastName: string }>(
  role: keyof typeof ROLE_NAMES,
  columns: Column[],
): Column[][] {
  // An author's place is the best that most posts have; an author's text and time are not the post's.
  const mayBeAuthors = role === "place" || role === "country";
  const nested = columns.filter(
    ({ path }) => NESTED_ROLES.includes(role) && path.includes(".") && (mayBeAuthors || !ABOUT_AUTHOR.test(path)),
  );
  return [
    ...ROLE_NAMES[role].map((names) => columns.filter(({ path }) => names.includes(plainName(path)))),
    ...ROLE_NAMES[role].map((names) =>
      nested.filter(({ path, lastName }) => names.includes(lastName) && !names.includes(plainName(path))),
    ),
  ];
}

/** Ignores case, spaces and punctuation. (Patterns that every run compiles avoid `\p{L}`, which takes a millisecond.) */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d\u00c0-\ud7ff]/g, "");
}

const TEXT_NAMES = new Set(ROLE_NAMES.text.flat());
const KNOWN_NAMES = new Set(Object.values(ROLE_NAMES).flat(2));
/** "Feedback!" and "@user" are posts, not names. */
const NAME_LIKE = /^\s*[a-zà-ÿ_\u0400-\u04ff\u3040-\ud7ff][\wà-ÿ\u0400-\u04ff\u3040-\ud7ff .-]{0,40}(?<!\.)\s*$/i;

export function isKnownName(cell: string): boolean {
  return NAME_LIKE.test(cell) && KNOWN_NAMES.has(plainName(cell));
}

/** Whether a cell names the text column: as the user did, or as is usual. */
export function isTextName(cell: string, asked?: string): boolean {
  if (asked && !/^\d+$/.test(asked) && cell.trim().toLowerCase() === asked.trim().toLowerCase()) return true;
  return NAME_LIKE.test(cell) && TEXT_NAMES.has(plainName(cell));
}

/** Gives empty and repeated names a distinct one: `column_3`, `text_2`. */
export function distinctNames(header: readonly string[]): string[] {
  const taken = new Set<string>();
  const copies = new Map<string, number>();
  return header.map((cell, column) => {
    const base = cell.trim() ? cell : `column_${column + 1}`;
    let name = base;
    while (taken.has(name.toLowerCase())) {
      copies.set(base, (copies.get(base) ?? 1) + 1);
      name = `${base}_${copies.get(base)}`;
    }
    taken.add(name.toLowerCase());
    return name;
  });
}
