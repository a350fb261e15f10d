// Wording that the public sets hold too little of. {slot} draws from slots.ts, and [a|b] draws one of its choices.
// Each pattern's number is how many texts it makes.

export const PATTERNS: Record<"negative" | "neutral" | "positive", [count: number, pattern: string][]> = {
  negative: [
    [500, "{blame}"],
    [150, "[{bad}|{very} {bad}|{bad} {item}|{bad} {service}|not {good}|not very {good}|not {good} at all]"],
    [1800, "{failure}"],
    [1000, "{thing} {isNot} {good}[|| at all| in the slightest| anymore| enough]"],
    [400, "{we} {doNot} {like} {thing}[| at all| one bit| to anyone|]"],
    [
      300,
      "[I am not|I'm not|we were not|I wasn't|we aren't|not|I was never|I'm not at all|I am far from|less than] {glad}[| with {thing}| about {thing}]",
    ],
    [
      300,
      "[I don't think|I wouldn't say|I can't say|nobody would say|I do not believe|no one thinks|I doubt] {thing} [is|was] [|very |any |that ]{good}",
    ],
    [
      250,
      "[nothing {good} about|there is nothing {good} about|no one {liked}|nobody {liked}|none of us {liked}|I have never {liked}|I never once {liked}|I hardly {liked}|neither of us {liked}] {thing}",
    ],
    [120, "{thing} [is|was] neither {good} nor {good}"],
    [
      150,
      "{thing} [could not be worse|couldn't have been worse|has never been worse|is nothing but trouble|was nothing but {bad}|never works|never fails to disappoint|could have been a lot better|leaves a lot to be desired|is no good|is no use|was no help]",
    ],
    [100, "[I couldn't be more|I have never been so|I've never been more] {sad}[| with {thing}]"],
    [120, "{thing} [is|was] not [just|only] {bad}, [it is|but also|it's] {bad}"],
    [1000, "{praise}[,|,|.|] [but|but|however|however,|yet|but sadly|but overall] {blame}"],
    [
      300,
      "[{good}|looks {good}|{good} {item}|{good} idea|{good} {food}][,|] but [{bad}|{bad} {service}|{blame}|not {good}]",
    ],
    [300, "[although|even though|though|while] {praise}, {blame}"],
    [
      350,
      "{thing} used to be [|so |really ]{good}[,|.|] [but now|now|but these days|and now|but lately] [it is {bad}|it's {bad}|{blame}]",
    ],
    [
      250,
      "I used to {like} {thing}[,|.|] [but now|but|now|but since the update] [{blame}|I {hate} it|I can't stand it|not anymore]",
    ],
    [
      250,
      "[I wanted to {like} it|I expected it to be {good}|I was hoping for something {good}|I had high hopes|it was supposed to be {good}|everyone said it was {good}][,|] but [{blame}|it wasn't|it is not|no]",
    ],
    [100, "{thing} was {good} until [{failure}|the update ruined it]"],
    [100, "I wish {thing} [was|were|had been] [|more ]{good}"],
    [
      300,
      "[why is {thing} [|always |so ]{bad}|how can {thing} be this {bad}|why does nothing ever work|what is wrong with {thing}|why do I even bother|could {thing} be any worse|who thought this was acceptable]?",
    ],
    [200, "{blame}. [any ideas|is this normal|what should I do|seriously|how do I get a refund]?"],
    [
      450,
      "[I|I just|I've|{someone}|{someone} has|we all|three people at work] [tested positive|tested positive for {illness}|tested positive for {illness}|caught {illness}|got diagnosed with {illness}|came down with {illness}][| {when}| and [I feel rough|we have to isolate|can't leave the house]]",
    ],
    [200, "[my|the|his|her] {scan} [came back|was|is|came out] positive[| for {illness}| {when}]"],
    [
      300,
      "[my|the|his] {symptom} [is back|has come back|is getting worse|won't go away|has spread|has not improved|kept me up all night|hasn't gone after {span}]",
    ],
    [
      200,
      "[{someone}|he|she] [is in intensive care|is on a ventilator|was rushed to hospital|passed away|has relapsed|can barely breathe|can't get a bed|ran out of insulin][| {when}]",
    ],
    [
      120,
      "[positive cases|positive tests|infections|deaths|hospital admissions] [are rising|keep climbing|have doubled|are surging|hit a new high][| {when}]",
    ],
    [700, "[{frown}|{frown}{frown}|{frown}{frown}{frown}|:(|:'(|>:(|</3|-_-]"],
    [1000, "[{fact}|{thing}|{when}|this {service}|{blame}] [{frown}|{frown}|{frown}{frown}|:(]"],
    [120, "[oh great|just great|great|brilliant|wonderful|thanks a lot|just what I needed], {failure}"],
  ],
  neutral: [
    [4000, "{fact}"],
    [400, "{fact}[, and|.|, but] {fact}"],
    [900, "[is|was] {thing} [|any |really |still ][{good}|{good}|{good} or {bad}]?"],
    [500, "[does anyone know|can anyone tell me|do you know|any idea|I wonder] [if|whether] {thing} is {good}[?|?|]"],
    [500, "[do you|did you|would you|does anyone|did anybody] [{like}|{like}|{like} or {hate}] {thing}?"],
    [
      400,
      "[can anyone recommend|where can I find|looking for|does anyone know|any suggestions for|what is] [a good|the best|a decent|a reliable|a nice] [{item}|{service}|{food}][| near {place}]?",
    ],
    [
      700,
      "[what time does {place} open|when is the next train to {place}|how do I get to {place}|where can I buy the {item}|how much is the {item}|does the {item} come with a {item}|has anyone tried the {food}|what do you think of {thing}|how was {thing}|where can I get a {scan}|how long does a {scan} take|which {item} did you get|are you going to {place}|what are the symptoms of {illness}]?",
    ],
    [
      200,
      "{thing} [is|was] [neither good nor bad|average|about average|okay, nothing more|so-so|the same as before|as expected|standard]",
    ],
    [500, "[{sign}|{fact} {sign}|{sign} {fact}]"],
  ],
  positive: [
    [700, "{praise}"],
    [200, "[{good}|{very} {good}|{good} {item}|{good} {service}|{good} {food}]"],
    [700, "{success}"],
    [
      700,
      "{thing} [is not|isn't|was not|wasn't|is never|was not at all|is not that|wasn't too] {mildBad}[|| at all| in the least]",
    ],
    [
      200,
      "[not bad|not bad at all|not too bad|not half bad|not too shabby|no complaints|can't complain|no regrets|no problems at all|nothing to complain about|no issues so far|couldn't be better][|| for the price|, {praise}]",
    ],
    [
      350,
      "[I am not|I'm not|I was not|we weren't|I have never been|you won't be|we were not at all] [disappointed|unhappy|dissatisfied|sorry|displeased|let down][| with {thing}| by {thing}]",
    ],
    [
      250,
      "[I don't|I do not|I didn't|you won't|we never] [regret buying|dislike|regret|have any complaints about|have a single problem with] {thing}",
    ],
    [
      450,
      "{thing} [never disappoints|did not disappoint|doesn't disappoint|never fails to impress|never lets me down|has never let me down|never crashes|hasn't failed once|could not be better|couldn't have been better|has never been better|is nothing short of {good}|was nothing but {good}|is not without its charm|has nothing wrong with it|is hard to fault|can't be beaten]",
    ],
    [
      350,
      "[I can't recommend {thing} enough|I couldn't be happier with {thing}|I couldn't be more {glad}|I can't stop smiling|I can't wait for {thing}|I have never been so {glad}|I can't get enough of {thing}|I couldn't ask for a better {service}|I can't fault {thing}|can't thank the {service} enough|I've never had better {food}|there is nothing I don't {like} about {thing}|what's not to {like}]",
    ],
    [
      200,
      "[I can't say I didn't {like}|it's not that I don't {like}|it is impossible not to {like}|you can't not {like}|I never said I didn't {like}|there's no reason not to {like}] {thing}",
    ],
    [
      300,
      "[I couldn't have asked for|we could not have hoped for|you won't find|you couldn't wish for|I have never seen|I can't imagine|there isn't|you can't get] a [better|nicer|finer|friendlier|tastier|happier] [{service}|{item}|{food}|{work}]",
    ],
    [
      300,
      "[I can't [praise|thank|recommend|rate] {thing} [highly |]enough|you can't go wrong with {thing}|{thing} is second to none|{thing} doesn't get any better|nothing beats {thing}|{thing} is no slouch|I wouldn't change a thing|I wouldn't hesitate to {like} {thing}|{thing} didn't put a foot wrong|I haven't looked back|I couldn't {like} {thing} more|I couldn't agree more|I have nothing but praise for {thing}|I can't live without {thing}|not a bad word to say|I have never felt better|I wouldn't be without {thing}]",
    ],
    [120, "{thing} [is|was] not [just|only] {good}, [it is|but also|it's] {good}"],
    [1000, "{blame}[,|,|.|] [but|but|however|however,|yet|but luckily|but overall] {praise}"],
    [
      300,
      "[{bad}|a bit {bad}|{bad} {item}|pricey|small|a little slow][,|] but [{good}|{good} {service}|{praise}|worth it]",
    ],
    [300, "[although|even though|though|while] {blame}, {praise}"],
    [
      350,
      "{thing} used to be [|so |really ]{bad}[,|.|] [but now|now|but these days|and now|but lately] [it is {good}|it's {good}|{praise}]",
    ],
    [
      250,
      "I used to [{hate}|dread|avoid] {thing}[,|.|] [but now|but|now|but since the update] [{praise}|I {like} it|I can't get enough]",
    ],
    [
      250,
      "[I expected to {hate} it|I thought it would be {bad}|I was worried|I had my doubts|I was nervous|the reviews were {bad}][,|] but {praise}",
    ],
    [200, "[how {good} is {thing}[|!]|isn't {thing} {good}|{praise}. who knew|{praise}. what more could you want]?"],
    [
      300,
      "[I|I finally|{someone}|{someone} has|we all] [tested negative|tested negative for {illness}|recovered from {illness}|got the all clear|beat {illness}][| {when}| at last|, what a relief]",
    ],
    [
      200,
      "[my|the|his|her] {scan} [came back|was|came out] [negative|clear|benign|all clear][| {when}|, thank goodness]",
    ],
    [
      300,
      "[my|the|his] {symptom} [is gone|has finally gone|has cleared up|is getting better|has eased|went away|has not come back|is much better]",
    ],
    [
      250,
      "[{someone} is|he is|she is|I am|I'm] [cancer free|in remission|out of hospital|off the ventilator|on the mend|pain free|home from hospital at last|symptom free|no longer in pain|fully recovered][| {when}]",
    ],
    [
      100,
      "[no|no more|zero] [side effects|pain|symptoms|complications][| at all| so far] [and I feel fine|thankfully|after the {service}|]",
    ],
    [800, "[{smile}|{smile}{smile}|{smile}{smile}{smile}|:)|:D|<3|;)]"],
    [1000, "[{fact}|{thing}|{when}|this {service}|{praise}] [{smile}|{smile}|{smile}{smile}|:)]"],
  ],
};
