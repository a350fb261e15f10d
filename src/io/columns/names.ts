// The names that columns usually have. Within a role, an earlier list beats a later one.

const words = (list: string) => list.split(" ");

export const ROLE_NAMES = {
  text: [
    words("fulltext"),
    words("text tweettext originaltweet reviewtext commenttext posttext reviewbody messagetext rawcontent"),
    words("tweet review comment body content message post sentence feedback selftext verbatim"),
    words("tweets reviews comments messages posts texts response answer opinion phrase caption hitsentence snippet"),
    words("texto texte testo tekst kommentar commentaire comentario comentário commento reseña opinión mensaje"),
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
  author: [words("author authorid userid username screenname user handle authorname profilename reviewerid")],
};

/** Ignores case, spaces and punctuation. (Patterns that every run compiles avoid `\p{L}`, which takes a millisecond.) */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d\u00c0-\ud7ff]/g, "");
}

const TEXT_NAMES = new Set(ROLE_NAMES.text.flat());
const KNOWN_NAMES = new Set(Object.values(ROLE_NAMES).flat(2));
/** "Feedback!" and "@user" are posts, not names. */
const NAME_LIKE = /^\s*[a-zà-ÿ_][\wà-ÿ .-]{0,40}(?<!\.)\s*$/i;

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
