// Function words as the tokenizer spells them. Chinese and Japanese tokens are single characters.

export const OTHER_NEGATIONS: Record<string, string> = {
  ar: "لا لم لن ليس ليست غير مش مو بدون ولا مافي",
  de: "nicht kein keine keinen keiner keinem keines nie niemals nichts ohne weder kaum",
  es: "no ni nunca jamás jamas nada nadie sin tampoco ningún ningun ninguna ninguno",
  fr: "pas jamais rien aucun aucune sans ni",
  hi: "नहीं नही न मत बिना",
  id: "tidak tak bukan belum jangan tanpa kurang gak ga gk nggak ngga tdk enggak",
  it: "non mai niente nulla nessun nessuno nessuna senza né neanche nemmeno",
  ko: "안 못",
  nl: "niet geen nooit niets niks zonder noch nauwelijks",
  pl: "nie nigdy nic bez ani żaden żadna żadnych",
  pt: "não nao nem nunca jamais nada ninguém sem nenhum nenhuma",
  ru: "не нет ни никогда ничего без нельзя",
  zh: "不 没 沒 无 無 别 別 未",
};

export const OTHER_FUNCTION_WORDS: Record<string, string> = {
  ar: `في فى من على علي إلى الى الي عن مع أن ان إن أنه انه أنها انها أو او و ثم لكن ولكن بل كما إذا اذا لو لأن لان حتى حتي ما ماذا لماذا كيف متى أين
    هل هذا هذه هذة ذلك تلك هنا هناك الذي التي الذين اللي هو هي هم أنا انا نحن أنت انت كان كانت يكون تكون قد لقد كل بعض أي اي بعد قبل بين عند منذ
    له لها لهم لي لك لنا به بها فيه فيها منه منها عليه عليها يا جدا جداً فقط أيضا ايضا بس وهو وهي وفي ومن وما وكان وأن مثل أكثر اكثر تم`,
  de: `ich mich mir mein meine meinen meinem meiner du dich dir dein deine er ihn ihm sein seine seinen seiner sie ihr ihre ihren ihrer ihnen es wir uns
    unser unsere euch man sich der die das den dem des ein eine einen einem einer eines dies diese dieser dieses diesen diesem alle alles jeder jede
    jeden andere anderen mehr viel viele etwas was wer wie wo wann warum welche hier da dort dann jetzt nun wieder schon noch immer mal bin bist ist
    sind war waren gewesen habe hab hast hat haben hatte hatten hätte werde wird werden wurde wurden würde wäre kann kannst können konnte könnte muss
    müssen soll sollte will und oder aber denn doch dass daß weil wenn ob als bis damit also so sehr zu nur auch ja ganz gar von vom bei beim für mit
    über unter gegen zwischen in im ins an am auf aus durch nach vor seit um zum zur ab dazu dabei dafür`,
  es: `yo me mi mis mí tú tu tus te ti él ella ellos ellas usted le les lo la los las nos nosotros nuestro nuestra se su sus el un una uno unos unas este
    esta esto estos estas ese esa eso esos esas cada todo toda todos todas otro otra otros otras mismo algo algún más mas menos mucho mucha muchos
    muchas que qué quien quién cual cuál cuando cuándo donde dónde como cómo aquí allí ahí ahora entonces ya aún soy eres es somos son era fue ser
    sido sea estoy está están estaba estar he has ha hemos han había hay haber tengo tiene tienen tener hace hacer puede pueden puedo y e o u pero si
    sí porque pues aunque mientras así muy tan tanto solo sólo también de del a al en por para con sobre entre hasta desde hacia contra antes después`,
  fr: `je j me m moi mon ma mes tu te t toi ton ta tes il ils elle elles on lui leur leurs eux nous notre nos vous votre vos se s son sa ses le la les l
    un une des du ce c cet cette ces ça ca cela celui chaque tout toute tous toutes autre autres même quelque quelques plus moins beaucoup que qu qui
    quoi dont où quand comment pourquoi quel quelle y en ici là alors encore déjà puis suis es est sommes êtes sont était été être sera serait soit ai
    as a avons avez ont avait avoir eu fait faire peut peux faut et ou mais si car donc parce comme très tres trop aussi ne n de d à au aux par pour
    avec sur sous dans entre vers chez depuis avant après contre`,
  hi: `मैं मुझे मेरा मेरी मेरे हम हमें हमारे आप आपको आपके तुम वह वो वे उस उसे उसके उसकी उन उनके उनकी उन्हें उन्होंने यह ये इस इसे इसके इसकी इसका इसमें इन अपने अपनी अपना
    एक कोई किसी कुछ सब सभी हर जो जिस क्या क्यों कैसे कब कहाँ यहाँ यहां वहां अब तब जब फिर है हैं हूँ हूं था थी थे हो होता होती होने होगा हुआ हुई हुए कर करने करता करते किया
    गया गई गए रहा रही रहे सकता सकते जा और या लेकिन पर अगर कि क्योंकि तो भी ही बहुत का की के को से में ने लिए साथ तक बाद पहले द्वारा वाले वाला`,
  id: `saya aku gue gw sy ku kamu anda mu dia ia kami kita mereka nya ini itu yang yg para semua setiap lain sama sebuah beberapa banyak lebih apa siapa
    kapan mana kenapa mengapa bagaimana gimana sini sana sekarang lagi lalu terus trus adalah ada akan sudah udah udh sdh telah sedang masih bisa dapat
    harus mau jadi dan atau tapi tetapi tp namun kalau kalo jika karena karna padahal saat ketika seperti sangat banget bgt sekali terlalu hanya cuma
    saja aja juga jg pun sih ya yah nih deh dong kok lah di ke dari untuk utk buat dengan dgn pada oleh dalam tentang sampai setelah sebelum`,
  it: `io mi me mio mia miei mie tu ti te tuo tua lui lei loro noi ci nostro nostra voi vi si suo sua suoi sue ne il lo la i gli le l un uno una questo
    questa questi queste quello quella quelli quel ogni tutto tutta tutti tutte altro altra altri altre stesso qualche più piu meno molto molti tanto
    che chi cui quale quando dove come cosa perché perchè qui lì ora poi ancora già sono sei è e siamo era erano stato stata essere sia ho hai ha
    abbiamo hanno avere fa fare fatto può posso ed o ma però se anche così troppo solo c di d del dello della dei degli delle dell a ad al allo alla ai
    agli alle all da dal dalla dai dall in nel nello nella nei nelle nell con su sul sulla sui sull per tra fra prima dopo`,
  ja: `あ い う え お か き く け こ さ し す せ そ た ち つ て と な に ぬ ね の は ひ ふ へ ほ ま み む め も や ゆ よ ら り る れ ろ わ を ん が ぎ ぐ げ ご ざ じ ず ぜ ぞ
    だ づ で ど ば び ぶ べ ぼ っ ゃ ゅ ょ 私 僕 俺 事`,
  ko: `나 나는 내 내가 저 저는 제 제가 너 우리 그 그는 그녀 이 이것 이거 이건 이게 그거 그게 이런 그런 저런 것 것이 것은 것을 것도 거 건 게 수 때 등 한 모든 다 다른 더 좀 또 왜 뭐
    어떻게 여기 지금 이제 다시 있다 있는 있고 있어요 있습니다 하는 하고 해서 하면 할 했다 합니다 입니다 되는 같은 그리고 그런데 근데 하지만 그래서 또는 및 너무 정말 진짜 아주 매우
    그냥 많이 이렇게 은 는 가 을 를 에 의 도 로`,
  nl: `ik me mij mijn je jij jou jouw u uw hij hem zijn zij ze haar het we wij ons onze jullie hun hen zich men de een dit dat deze die elk elke ieder al
    alle alles ander andere meer veel iets wat wie waar wanneer waarom hoe welke hier daar er dan nu weer nog toch even ben bent is was waren geweest
    heb hebt heeft hebben had word wordt worden werd kan kun kunnen zal zou moet moeten wil en of maar want omdat als dus zo zeer heel erg te alleen
    ook wel van bij voor met over onder tegen tussen in aan op uit door na naar om tot sinds`,
  pl: `ja mnie mi mój moja moje ty cię ci on ona ono oni go mu jego jej ją ich im my nas nam wy was się sie sobie swoje ten ta to te tego tej tym tych
    taki taka takie każdy wszystko wszystkie wszyscy inne coś więcej dużo co kto który która które jak jaki gdzie kiedy dlaczego tu tutaj tam teraz
    potem już jeszcze jest są jestem był była było były być będzie by mam ma mają mieć może można i a oraz lub albo czy ale że ze bo jeśli gdy żeby aby
    więc niż tak bardzo tylko też także również nawet w we z na do od po za o u dla przy przez pod nad przed między`,
  pt: `eu me mim meu minha meus minhas tu te você voce vc vocês ele ela eles elas lhe nós nos nosso nossa se seu sua seus suas o a os as um uma uns umas
    este esta isto esse essa isso esses essas aquele cada todo toda todos todas tudo outro outra outros mesmo algo algum alguns mais menos muito muita
    muitos q que quem qual quando onde como aqui ali lá agora então já ja ainda sou é são era foi ser sido seja estou está estão estava estar tenho tem
    têm tinha ter há faz fazer pode vai e ou mas porém porque pois assim tão só apenas também de do da dos das ao aos à em no na nas num por pelo pela
    para pra pro com sobre entre até desde antes depois`,
  ru: `я меня мне мой моя мои ты тебя тебе он его ему она её ее ей оно они их им мы нас нам вы вас вам ваш себя себе свой свои это этот эта эти этого этом
    этой тот то та те того том такой такое весь все всё всех всем каждый другой сам больше много что кто который которые какой как где когда почему зачем
    чем тут здесь там теперь сейчас потом уже ещё еще есть был была было были быть будет может можно надо и а или но если чтобы потому хотя так очень
    только просто тоже также даже же бы ли вот ну да в во на с со к по за из от до у о об для при про под над через после`,
  tr: `ben beni bana benim sen seni sana o onu ona onun biz bizi bize siz size onlar kendi bu bunu buna bunun şu böyle öyle bir bi biri her tüm bütün hep
    hiç bazı diğer başka aynı şey daha en az ne neden niye nasıl kim hangi burada şimdi sonra önce yine artık zaten var yok olan olarak oldu olur oluyor
    olduğu olsun değil ve veya ya ama fakat ancak çünkü eğer ise ki de da mi mı mu mü çok cok biraz sadece bile yani ile için icin gibi kadar göre diye`,
  zh: `的 地 得 了 着 过 是 在 有 和 与 及 或 但 而 就 都 也 还 又 才 很 太 挺 我 你 您 他 她 它 们 們 这 這 那 个 個 些 一 啊 吧 吗 嗎 呢 呀 哦 嘛 么 把 被 给 让 对 从 到 为 以 之 其
    所 会 能 要`,
};
