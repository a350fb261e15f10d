// Words and phrases for generated sentences, written for this project.
const words = (list: string) => list.trim().split(/\s+/);
const phrases = (list: string) => list.trim().split(/\s*[,\n]\s*/);

/** Parts, qualities and people that reviews of other things than meals and laptops talk about. */
export const TERMS = phrases(`
  strap, fabric, zipper, zip, stitching, seams, sleeves, collar, pockets, lining, material, leather, fit, sizing, colour
  color, pattern, waistband, buttons, buckle, clasp, sole, soles, heel, laces, insoles, arch support, padding, hood, elastic
  handle, lid, blade, blades, motor, nozzle, hose, filter, cord, plug, switch, timer, thermostat, seal, gasket, hinge, latch
  suction, coating, finish, paint, frame, legs, drawers, shelves, cushions, mattress, pillows, sheets, towels, springs, screws
  instructions, manual, assembly, installation, setup, packaging, box, wrapping, label, shipping, delivery, tracking, courier
  seller, refund, return policy, returns process, warranty, customer service, customer support, support team, help desk
  price, pricing, value, cost, fees, subscription, billing, checkout, website, search function, discount, delivery time
  quality, build quality, design, workmanship, durability, weight, size, shape, texture, smell, scent, fragrance, flavor
  flavour, taste, aroma, aftertaste, ingredients, consistency, formula, bottle, pump, cap, applicator, bristles, jar, tube
  screen, display, camera, lens, zoom, autofocus, flash, viewfinder, picture quality, image quality, battery, battery life
  charger, charging cable, speaker, speakers, microphone, bass, treble, sound, sound quality, volume, noise cancelling
  earbuds, ear pads, headband, remote, remote control, signal, reception, range, bluetooth, wifi, connection, firmware
  touchscreen, sensor, fingerprint reader, case, stand, mount, tripod, ink, cartridges, print quality, paper tray, fan
  app, interface, layout, menus, navigation, notifications, ads, adverts, update, login, sync, widget, settings, dark mode
  graphics, controls, gameplay, levels, puzzles, animations, sound effects, tutorial, multiplayer, loading times, dashboard
  plot, story, storyline, characters, ending, writing, writing style, prose, dialogue, pacing, illustrations, translation
  chapters, binding, cover, print, editing, recipes, examples, index, narration, narrator, acting, cast, script, direction
  special effects, cinematography, soundtrack, costumes, subtitles, lyrics, vocals, songs, melodies, production, recording
  room, rooms, bed, beds, bathroom, shower, pool, gym, spa, lobby, lift, elevator, view, location, parking, breakfast
  air conditioning, heating, carpet, balcony, housekeeping, front desk, receptionist, concierge, host, room service
  flight, seats, seat, legroom, cabin crew, crew, pilot, boarding, baggage handling, lounge, driver, bus, train, timetable
  tickets, queue, queues, toilets, tour guide, guide, venue, acoustics, security, signage, facilities, equipment, exhibits
  engine, brakes, steering, suspension, gearbox, transmission, clutch, tyres, tires, headlights, mileage, fuel economy
  interior, boot, trunk, wheels, saddle, pedals, gears, chain, grip, mechanic, dealer, salesman, technician, engineer
  nurse, nurses, doctor, doctors, surgeon, dentist, midwife, pharmacist, therapist, paramedics, carers, staff, ward
  waiting room, waiting time, appointment, booking system, treatment, care, aftercare, diagnosis, medication, side effects
  teacher, teachers, tutor, lecturer, instructor, lectures, lessons, course material, assignments, feedback, campus, library
  manager, management, colleagues, pay, salary, benefits, hours, training, workload, communication, cashier, agent, landlord
  interest rate, coverage, claims process, contract, broadband, network, speed, performance, reliability, accuracy, comfort
`);

const ADJECTIVES = {
  positive: phrases(`
    great, good, excellent, lovely, superb, wonderful, fantastic, brilliant, perfect, amazing, awesome, beautiful, gorgeous
    nice, solid, sturdy, durable, robust, reliable, dependable, sharp, crisp, clear, bright, vivid, vibrant, smooth, soft
    comfortable, comfy, cosy, cozy, roomy, spacious, clean, spotless, tidy, quiet, fast, quick, speedy, prompt, snappy
    responsive, intuitive, simple, straightforward, easy, handy, useful, convenient, accurate, precise, efficient, effective
    kind, caring, friendly, helpful, polite, courteous, attentive, patient, gentle, thorough, professional, knowledgeable
    welcoming, supportive, reassuring, gripping, engaging, moving, witty, clever, believable, memorable, catchy, fun
    elegant, stylish, sleek, flattering, lightweight, affordable, reasonable, generous, fair, fresh, rich, powerful, stable
    flawless, faultless, seamless, impressive, outstanding, stunning, terrific, decent, punctual, secure, informative
    top notch, first class, spot on, well made, well designed, well written, easy to use, second to none, worth every penny
  `),
  negative: phrases(`
    bad, poor, awful, terrible, horrible, dreadful, hopeless, useless, worthless, lousy, rubbish, appalling, abysmal, dire
    flimsy, fragile, brittle, wobbly, loose, shoddy, tacky, faulty, defective, broken, cracked, torn, bent, dented, scratched
    leaky, rusty, unreliable, unstable, inaccurate, inconsistent, patchy, spotty, weak, dim, blurry, grainy, fuzzy, muffled
    tinny, distorted, noisy, scratchy, itchy, stiff, rough, lumpy, uncomfortable, cramped, bulky, clunky, awkward, fiddly
    dirty, filthy, mouldy, moldy, smelly, stained, greasy, sticky, stale, bland, watery, soggy, slow, sluggish, laggy, buggy
    glitchy, unresponsive, unusable, confusing, unclear, misleading, complicated, cluttered, intrusive, annoying, irritating
    rude, dismissive, careless, arrogant, unhelpful, unprofessional, incompetent, condescending, inattentive, disorganised
    boring, dull, tedious, predictable, repetitive, shallow, wooden, contrived, ugly, dated, outdated, overpriced, expensive
    extortionate, late, delayed, missing, damaged, disappointing, mediocre, subpar, inadequate, pathetic, ridiculous, chaotic
    nonexistent, overcrowded, understaffed, frustrating, badly made, poorly designed, hard to use, hit and miss, below par
  `),
};

/** What may be said of a term, after it. */
const DEEDS = {
  positive: phrases(`
    works perfectly, works well, works like a charm, worked first time, feels great, looks great, looks lovely, lasts for ages
    lasts all day, holds up well, held up nicely, fits perfectly, exceeded my expectations, impressed me, blew me away, rocks
    never fails, never lets me down, does not disappoint, could not be better, could not have been nicer, made my day, shines
    folds easily, cleans easily, charges quickly, loads instantly, runs smoothly, arrived early, listened to me, helped a lot
    does the job, stands out, has improved a lot, gave me no trouble, has never broken, does not leak, went above and beyond
  `),
  negative: phrases(`
    broke, snapped, cracked, ripped, tore, frayed, leaks, leaked, rusted, melted, faded, shrank, peeled off, fell off, died
    fell apart, came off, came loose, wore out, gave out, stopped working, quit working, failed, jams, sticks, rattles
    squeaks, wobbles, flickers, freezes, crashes, lags, overheats, drains quickly, keeps crashing, keeps dropping, cuts out
    does not work, doesn't work, never worked, didn't last, won't stay on, doesn't fit, never arrived, takes forever, drags
    took ages, sucks, stinks, feels cheap, looks cheap, let me down, needs work, could be better, should be better, ignored us
    creaks, drips, buzzes, slips, pinches, chafes, sags, clogs, stalls, split, buckled, scratches easily, is too small, is too big
    leaves a lot to be desired, drives me mad, ruined it, makes no sense, has got worse, arrived damaged, went missing
  `),
};

const NOUNS = {
  positive: phrases(
    "a joy, a delight, a pleasure, a dream, a big plus, a bonus, the best part, a lifesaver, a bargain",
  ),
  negative: phrases(`
    a joke, a nightmare, a mess, a pain, a letdown, a disaster, a disgrace, a hassle, a rip off, the worst part, junk, garbage
  `),
};

/** What may be said of a term, before it. */
const VERDICTS = {
  positive: phrases(`
    I love, love, loved, I really like, we liked, I adore, we enjoyed, very happy with, pleased with, impressed by
    no complaints about, no problems with, I can't fault, the best thing is, full marks for, so grateful for, thumbs up for
  `),
  negative: phrases(`
    I hate, hate, hated, I don't like, we disliked, I can't stand, not happy with, disappointed with, fed up with, sick of
    not impressed by, I had problems with, constant trouble with, my only complaint is, the downside is, shame about
    please fix, they need to improve, I struggled with, not a fan of, I had to replace, let down by
  `),
};

export const OPINIONS = { adjectives: ADJECTIVES, deeds: DEEDS, nouns: NOUNS, verdicts: VERDICTS };

/** Mentions that pass no judgement. `_` is the term. */
export const MENTIONS = phrases(`
  I asked about the _, we looked at the _, it comes with the _, I have not tried the _ yet, they told us about the _
  the _ is on the left, I checked the _ on Monday, the _ is the same as before, the _ was average, does anyone know about the _
`);

/** Clauses with nouns that are no aspect. */
export const ASIDES = phrases(`
  I bought this for my daughter, my husband got it last week, it was a gift for a friend, we went there in March
  I have had it for two years, my son uses it every day, I ordered this item on Friday, this is my second one
  I read a lot of reviews, I got this product a month ago, we stayed three nights, my mother was there for a week
  I took it on a trip, most people will know the name, that was the reason, I had no idea at the time, my dog was in the house
`);

/** The thing under review, and people by name: an opinion of these is of no aspect. */
export const WHOLES = phrases(`
  this product, the product, this item, the item, this thing, this one, this purchase, this app, this app, this application
  this game, this program, this book, the book, this novel, this movie, the movie, this film, this dvd, this cd, this album
  this toy, this phone, this camera, this vacuum, this unit, this device, this machine, this hotel, this company, this stuff
  today, my day, life, Amazon, Maria Lopez, John Carter, Priya, David, Mr Chen, Sarah Miller, Ahmed, James Wilson
`);

const singleWords = (list: string[]) => list.filter((phrase) => !phrase.includes(" "));

/** Words that general dictionaries miss, or rate for a sense that reviews seldom use. */
export const OPINION_WORDS = {
  positive: [
    ...singleWords(ADJECTIVES.positive),
    ...words(
      "tasty yummy flavorful tender juicy crispy authentic plentiful inexpensive portable seamlessly flawlessly",
    ),
    ...words("👍 👌 😍 🥰 😊 😀 😋 ❤ 💯 🔥 👏"),
  ],
  negative: [
    ...singleWords([...ADJECTIVES.negative, ...DEEDS.negative]),
    ...words(`
      breaks breaking crashed crashing froze freezing leaking peeling overheating overheated malfunction malfunctioned glitch
      glitches bugs lag dies drains drained overcooked undercooked burnt tasteless flavorless inedible rubbery salty oily
      lukewarm pricey pricy overrated rushed snobby lacks lacking junk unreadable cheaply defect stuck meh 👎 💩 😡 😠 🤬 🤮 🤢 😞 😒 🙄 😤
    `),
  ],
  neutral: words(
    "like support care value play security interest party energy number hand pay hard cut drop pretty please",
  ),
};
