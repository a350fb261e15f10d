// Phrases that fill the patterns in patterns.ts. Model-written and model-labelled.
import { EMOJI } from "./emoji.ts";

const list = (phrases: string) => phrases.trim().split(/\s*[;\n]\s*/);

export const SLOTS: Record<string, string[]> = {
  item: list(`app; phone; laptop; battery; screen; camera; keyboard; charger; cable; speaker; printer; router; watch; tablet; game
    update; website; software; kettle; blender; toaster; oven; fridge; vacuum; heater; fan; lamp; chair; desk; sofa; bed; pillow; blanket
    jacket; shirt; dress; bag; strap; zip; handle; lid; bottle; mug; pan; knife; toy; bike; car; engine; tent; drill; remote; product
    dishwasher; washing machine; monitor; headset; mouse; case; suitcase; umbrella; shelf; filter; pump; unit; device; button`),
  food: list(
    `food; coffee; tea; pizza; burger; pasta; bread; cake; salad; steak; chicken; curry; rice; sandwich; breakfast; meal; dessert; wine; sauce; fish`,
  ),
  service:
    list(`service; staff; doctor; nurse; clinic; hospital; pharmacy; dentist; driver; delivery; support; hotel; room; flight; train; bus; shop
    manager; teacher; course; class; bank; council; landlord; restaurant; team; receptionist; treatment; care; appointment; visit; trip; stay`),
  work: list(
    "film; movie; book; album; show; episode; plot; story; ending; acting; music; concert; talk; match; design; idea; plan; policy; result; experience; quality; sound; view",
  ),
  thing: list(
    "the {item}; this {item}; my {item}; the new {item}; the {food}; the {service}; our {service}; this {service}; the {work}; this {work}; that {work}; it; this",
  ),
  good: list(`good; great; nice; excellent; lovely; wonderful; amazing; brilliant; fantastic; superb; perfect; awesome; beautiful; decent; pleasant
    impressive; useful; helpful; reliable; enjoyable; fun; worth it; worth the price; satisfying; effective; solid; sturdy; easy to use; well made; clean
    friendly; polite; kind; fresh; delicious; interesting; exciting; funny; accurate; safe; fair; professional; convenient; comfy; durable; smooth
    affordable; a pleasure; a success; good value; outstanding; terrific; first-rate; flawless; responsive; efficient; welcoming; attentive; top notch`),
  bad: list(`bad; terrible; awful; horrible; poor; dreadful; useless; rubbish; disappointing; annoying; boring; broken; slow; dirty; rude; ugly; flimsy
    unreliable; unhelpful; uncomfortable; unpleasant; overpriced; painful; stressful; confusing; frustrating; noisy; stale; bland; buggy; faulty; hopeless
    a mess; a disaster; a waste of money; a nightmare; a letdown; a rip-off; appalling; pathetic; filthy; clunky; dull; unsafe; unfair; disgusting; shoddy; mediocre`),
  mildBad: list(
    "bad; terrible; awful; disappointing; boring; unpleasant; uncomfortable; a problem; a waste; difficult; painful; shabby; annoying; hard to use; unhelpful; expensive; unreasonable",
  ),
  glad: list(
    "happy; pleased; satisfied; impressed; delighted; thrilled; glad; comfortable; excited; content; confident; hopeful",
  ),
  sad: list(
    "unhappy; disappointed; annoyed; upset; angry; frustrated; dissatisfied; displeased; unimpressed; worried; sad; sorry; scared; fed up",
  ),
  like: list("like; love; enjoy; recommend; trust; adore; appreciate"),
  liked: list("liked; loved; enjoyed; trusted; adored; appreciated"),
  hate: list("hate; dislike; regret; loathe; detest; resent"),
  hated: list("hated; disliked; regretted; dreaded; loathed"),
  very: list("really; very; so; pretty; quite; absolutely; truly; just; honestly; totally"),
  is: list("is; was; is; was; seems; feels; looks; has been; turned out"),
  isNot: list(
    "is not; isn't; was not; wasn't; isnt; wasnt; is never; was never; is not very; isn't that; wasn't really; is not at all; is not exactly; is hardly; is no longer; doesn't seem; didn't feel; hasn't been; ain't; is far from; is nowhere near; was anything but; is not even remotely",
  ),
  doNot: list(
    "do not; don't; dont; did not; didn't; didnt; can't; cannot; would not; wouldn't; will never; really don't; no longer; don't really; just can't",
  ),
  we: list("I; I; we; my family; they; my wife; my husband"),
  when: list(
    "today; yesterday; this morning; last night; on Monday; on Friday; last week; this week; again; at the weekend; in March; this afternoon",
  ),
  soon: list(
    "tomorrow; on Tuesday; at 9am; at noon; next week; on 12 May; at 6 pm; in June; at half past three; this evening; from Monday",
  ),
  span: list(
    "two days; three weeks; a week; a month; 40 minutes; two hours; an hour; six months; 3 hours; five days; ten days; 90 minutes; four months",
  ),
  longWait: list(
    "two hours; over an hour; 3 hours; 45 minutes; five hours; all day; three weeks; six months; 90 minutes; nine days; a month",
  ),
  place: list(
    "the station; the office; the library; the town hall; the market; the second floor; the airport; the school; the clinic; the car park; London; Lagos; Texas; the city centre; the main road",
  ),
  someone: list(
    "my mum; my dad; my sister; my neighbour; my son; my friend; my grandmother; our teacher; my partner; my boss; Maria; Ahmed; Priya; John; a colleague",
  ),
  illness: list(
    "covid; COVID-19; coronavirus; the virus; flu; the flu; malaria; HIV; strep; TB; measles; hepatitis; cancer; pneumonia; dengue; RSV; an infection; diabetes",
  ),
  scan: list(
    "test; swab; biopsy; scan; PCR; covid test; screening; blood test; result; lateral flow; mammogram; culture",
  ),
  symptom: list(
    "fever; cough; pain; headache; rash; nausea; swelling; dizziness; infection; migraine; insomnia; anxiety; sore throat; tumour",
  ),
  group: list(
    "Muslim; Christian; Jewish; Hindu; gay; black; white; Asian; Mexican; Nigerian; trans; deaf; Irish; an immigrant; a woman; a man; a refugee; a student; a nurse; disabled; blind; old; young; a mother; vegan",
  ),
  failure:
    list(`the {item} [broke|died|snapped|cracked|fell apart|stopped working|stopped charging|gave out|started leaking|packed in|wore out|came loose] [after|within|in under] {span}
    the {item} [keeps|kept] [crashing|freezing|disconnecting|restarting|overheating|cutting out|turning itself off|logging me out|dropping the connection|falling off|jamming]
    [the|my] {item} [won't|doesn't|does not|will not|wouldn't|didn't] [turn on|start|charge|load|open|connect|work|fit|close|sync|hold a charge|stay on|respond]
    [I|we] [waited|queued|were on hold for|sat there for|had to wait|have been waiting|have been on hold for] {longWait}[| and nobody came| and no one answered| for a reply| for a table| to be seen| just to be sent home]
    [still|I have had|we got|there has been] no [reply|refund|answer|response|update|sign of my order|apology|delivery|hot water|power|signal|internet] [after|for] {longWait}
    [my|the|our] [order|parcel|package|luggage|refund|replacement|food|taxi|engineer|prescription] [never arrived|never came|never showed up|still hasn't arrived|went missing|was sent to the wrong address|arrived {longWait} late|turned up in pieces|arrived crushed]
    [they|the shop|the bank|the app|the company] [charged me twice|billed me for something I never ordered|took my money and sent nothing|hung up on me|cancelled without telling me|sent the wrong size|lost my booking|ignored all my emails|deleted all my files|refused to refund me|doubled the price]
    [my|the|our] [flight|train|bus|appointment|operation|order] [was|got|has been] [cancelled|delayed|pushed back] [again|for the third time|twice|at the last minute|by {longWait}]
    [there was|we found|I found] [a hair|a fly|mould|plastic|a cockroach|glass|a bug] in [my|the|our] [{food}|room|bed|shower]
    the {food} [arrived|came|was served|was] [cold|raw in the middle|burnt|still frozen|soggy|past its date|stone cold]
    I [had to|have had to] [return it|send it back|call them|reinstall it|restart it|chase them|replace it] [twice|three times|four times|five times|every day|again and again]
    [I want my money back|I am asking for a refund|I sent it straight back|it went straight in the bin|I am never going back|I will not be ordering again|save your money|I am switching to another provider|never again|I uninstalled it|don't bother|avoid this place|one star|0/10|1/5|zero stars]
    [half the|several|two of the] [parts|screws|pieces|pages|items] were missing
    the battery [lasts|only lasts|barely lasts|is flat after|drains in] [an hour|twenty minutes|two hours|half a day]
    [nobody|no one] [answers the phone|called me back|came to help|told us anything|turned up|replied to my emails|has fixed it]
    [it|the {item}] [shrank|faded|ripped|rusted|peeled|leaked|melted|tore] [after one wash|on the first day|the first time I used it|within a week|everywhere]
    this is the [second|third|fourth] time [this week|this month|in a row] [the {item} has gone down|it has happened|they have been late|I have had to ask]`),
  success:
    list(`[it|the {item}] [works|worked] [perfectly|like a charm|first time|straight out of the box|exactly as it should|a treat]
    [it|the {item}] is still going strong after [three years|five years|a decade|years of daily use]
    [I|we] [would buy it again|will be back|will definitely order again|have already bought a second one|can't wait to go back|would give it ten stars|tell everyone about it|couldn't put it down]
    [they|support|the {service}] [fixed it in minutes|sorted it out the same day|went above and beyond|went the extra mile|exceeded my expectations|made my day|saved the day]
    [five stars|10/10|5/5|worth every penny|money well spent|highly recommended|best purchase this year|does exactly what I needed]`),
  praise: list(
    "{thing} {is} {good}; {thing} {is} {very} {good}; {we} {liked} {thing}; I {like} {thing}; I am {glad} with {thing}; {success}",
  ),
  blame: list(
    "{thing} {is} {bad}; {thing} {is} {very} {bad}; {we} {hated} {thing}; {thing} {isNot} {good}; I am {sad} with {thing}; {failure}",
  ),
  fact: list(`the [meeting|class|train|bus|webinar|match|shop|clinic|vote|film|delivery|pharmacy|museum] [starts|opens|leaves|closes|is scheduled|takes place|begins|ends|is due] {soon}
    the {item} [comes in|is sold in|is available in] [three sizes|two colours|black and grey|packs of six|a cardboard box|blue]
    the {item} [weighs|measures|is about|holds] [two kilos|30 cm|500 grams|one litre|12 inches]
    the {item} [is made of|has] [steel|plastic|oak|cotton|two ports|a USB socket|four legs|a metal frame]
    [I|we|{someone}] [ordered|bought|picked up|collected|moved|installed|am using|opened|unpacked] [a|the] {item} {when}
    [I|we|{someone}] [went to|walked to|drove to|stopped at|will be at|took the bus to|work near|live near] {place}[| {when}]
    [I|we|{someone}] [had|ordered|made|cooked] [the|some] {food} {when}
    the [{service}|entrance|office|form|queue|lift] is [next to|opposite|behind|near|inside] {place}
    the [report|council|ministry|company|survey|study|committee] [was published|released figures|will meet|announced the dates|covers twelve regions|has four sections|posted the agenda] [{when}|]
    [please|you can] [bring your ID|fill in the form|use the side door|see the link|call the front desk|book online|reply by email] [{soon}|for details|]
    [I|{someone}] [have|has|booked] [an appointment|a check-up|a {scan}|a vaccination|a meeting] {soon}
    [{scan} results|vaccines|masks|tests|forms] are [available|issued|collected|sent out|processed] [at {place}|within two days|by post|{soon}]
    [I|we] [did not|didn't|haven't|have not] [go to {place}|seen the {work} yet|tried the {food} yet|opened the box yet|decided yet|checked the time|order the {food}]
    the {item} [is not|isn't] [blue|wireless|included|the larger model|on this floor|mine]
    there [is no|are no] [class|meeting|changes|parking fee|classes|meetings] {soon}
    [I am|he is|she is|{someone} is|my neighbour is|they are] {group}
    [my name is|this is|I spoke to|I met|I am meeting] [Maria|Ahmed|Priya|John Smith|Wei|Olu|Fatima]
    the [positive|negative] [terminal|wire|pole|electrode|number|sign] [is on the left|goes here|is marked in red|comes first]
    my blood type is [A|B|O|AB] [positive|negative]`),
  frown: EMOJI[0],
  sign: EMOJI[1],
  smile: EMOJI[2],
};
