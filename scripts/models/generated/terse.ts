// What people type into a small box: marks out of five, a word or two, a wish, a market's move. Model-written.
import type { PATTERNS } from "./patterns.ts";

const GIVE = "[|||I give it |giving it |I'd rate it |my rating is |deserves |a solid |overall ]";
const GOOD_MEASURE =
  "[profit|revenue|sales|earnings|orders|margins|the share price|exports|demand|output|net income|bookings|dividends|market share|wages]";
const BAD_MEASURE =
  "[losses|costs|debt|unemployment|defaults|layoffs|complaints|the deficit|bankruptcies|waiting times|write-downs|net loss]";
const UP = "[rose|grew|climbed|increased|jumped|surged|doubled|soared|went up|are up|hit a record high]";
const DOWN = "[fell|dropped|declined|decreased|shrank|slumped|plunged|halved|went down|are down|slid|narrowed]";
const BY =
  "[| by 4%| 12 percent| sharply| to 3.1 million| from 8 to 6 million| again][| in the quarter| last year| year on year| {when}]";

export const TERSE_PATTERNS: typeof PATTERNS = {
  negative: [
    [
      350,
      `${GIVE}[[one|1|two|2|zero|0|no|half a] [star|stars]|[0|1|2|3]/10|[0|1|2]/5|[0|1|2|3|one|two] out of [10|ten]|[1|one|2|0] out of [5|five]|⭐]`,
    ],
    [
      300,
      "{thing} [could|should|might] [have been|be] [|much |far |way |a great deal ][better|nicer|cleaner|faster|friendlier|clearer|more {good}|handled better|improved]",
    ],
    [
      250,
      "[I|we] [expected|hoped for|had hoped for|was expecting|deserved|have had|have seen] [|much |far |a lot |something ][better|more][| from {thing}| for the money| than this]",
    ],
    [
      250,
      "[if only|I wish|would be {good} if|it would be {good} if only|shame that not even] {thing} [worked|actually worked|would load|had arrived|did what it says|was any good|had been {good}]",
    ],
    [
      200,
      "[I wish I had never|I should never have|I shouldn't have|wish I hadn't|I regret having] [bought|booked|chosen|installed|ordered|trusted|paid for] {thing}",
    ],
    [
      400,
      "[too|way too|far too|much too|a bit too] [slow|long|expensive|loud|small|cold|hot|crowded|complicated|fast|short|late|salty|many ads|many steps|much waiting|much work|few staff]",
    ],
    [
      350,
      "[needs|need|not enough|lack of|lacks|no|needs more|needs better|hardly any] [staff|parking|communication|support|information|help|seating|training|care|choice|privacy|respect]",
    ],
    [
      200,
      "[needs work|needs improvement|needs fixing|room for improvement|not for me|not worth it|not working|doesn't work|won't open|can't log in|keeps crashing|long wait|stay away|do not buy|refund please|uninstalling|waste of time|no thanks|not again|below par|subpar|overrated|meh]",
    ],
    [
      350,
      "{thing} [is|was] [trash|garbage|mid|a joke|a scam|a flop|a dumpster fire|a train wreck|cringe|wack|pants|naff|a lemon|a pain in the neck|the last straw|a far cry from {good}|not my cup of tea|not up to scratch|nothing to write home about|daylight robbery|money down the drain]",
    ],
    [
      200,
      "{thing} [sucks|blows|fell flat|fell short|missed the mark|went downhill|dropped the ball|cost an arm and a leg|drives me up the wall|left a bad taste|let us down|gets on my nerves]",
    ],
    [500, `[${GOOD_MEASURE} ${DOWN}|${BAD_MEASURE} ${UP}]${BY}`],
  ],
  neutral: [
    [
      450,
      "[n/a|N/A|na|none|nil|nothing|no|yes|no comment|no comments|no opinion|not applicable|not sure|unsure|don't know|no idea|can't say|too early to say|see above|as above|same|nothing to add|nothing else|not used it yet|did not attend|prefer not to say|skip|test|maybe|other]",
    ],
    [400, "[{item}|{service}|{food}|{place}|{when}|{soon}|{span}|the {item}|{item} and {item}]"],
    [120, `${GIVE}[[three|3] stars|3/5|5/10|[3|three] out of [5|five]|5 out of 10]`],
    [
      250,
      `[${GOOD_MEASURE}|${BAD_MEASURE}] [were unchanged|stood at 40 million|will be reported|totalled 2.5 billion|are listed in the annex|were in line with last year][| {when}]`,
    ],
  ],
  positive: [
    [
      350,
      `${GIVE}[[five|5|four|4|ten|10] [star|stars]|[8|9|10|11]/10|[4|5]/5|[8|9|10|nine|ten] out of [10|ten]|[5|five|4] out of [5|five]|⭐⭐⭐⭐⭐|full marks|top marks|A+]`,
    ],
    [
      200,
      "[I wish I had|I should have|if only I had|wish we'd] [found|bought|tried|discovered|switched to] {thing} [sooner|earlier|years ago]",
    ],
    [
      120,
      "[I wish I could|if only we could|wish I could] [give it more stars|stay longer|come here every day|rate it higher]",
    ],
    [
      300,
      "[nothing|there is nothing|I can't think of anything|not a thing|nothing at all] [to improve|to fix|to fault|I would change|needs changing|could be improved|could have been better|was too much trouble|went wrong|to dislike][|, {praise}]",
    ],
    [
      300,
      "[keep it up|well done|all good|all fine|works well|works for me|does the job|just right|no fuss|no hassle|no waiting|quick and easy|on time|fast delivery|would recommend|must have|a must|thumbs up|top class|first class|bang on|life saver|game changer|super|ace|fab]",
    ],
    [
      350,
      "{thing} [is|was] [fire|lit|dope|the bomb|a banger|goated|the goat|top tier|legit|a gem|a steal|a godsend|a breeze|a cut above|out of this world|to die for|the real deal|a breath of fresh air|right up my street|insanely good|damn good]",
    ],
    [
      200,
      "{thing} [rocks|slaps|rules|nailed it|killed it|smashed it|hit the spot|blew me away|knocked it out of the park|ticks every box|stole the show|did the trick]",
    ],
    [500, `[${GOOD_MEASURE} ${UP}|${BAD_MEASURE} ${DOWN}]${BY}`],
  ],
};
