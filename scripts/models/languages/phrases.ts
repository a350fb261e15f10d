// Short answers that the teacher reads badly, as negative, neutral and positive. Model-written and model-labelled.

export const PHRASES: Record<string, [negative: string, neutral: string, positive: string]> = {
  es: [
    "fatal; un desastre; no sirve; una porquería; qué asco; nunca más; no lo recomiendo; decepcionante; muy lento; carísimo; regular tirando a mal; una basura; pérdida de tiempo",
    "sin comentarios; no sé; no aplica; ninguno; lo recibí el martes; abre a las nueve; es de color azul; mañana voy al centro; dónde está la oficina; pedí la talla mediana; hoy hay reunión; vivo en la ciudad",
    "genial; de diez; una maravilla; todo perfecto; lo recomiendo; buenísimo; ninguna queja; sin problemas; vale la pena; nada mal; qué guay; chévere",
  ],
  pt: [
    "horrível; um lixo; não presta; uma porcaria; nunca mais; não recomendo; decepcionante; muito lento; caro demais; deixou a desejar; perda de tempo",
    "sem comentários; não sei; não se aplica; nenhum; recebi na terça; abre às nove; é da cor azul; amanhã vou ao centro; onde fica o escritório; pedi o tamanho médio; hoje tem reunião; moro na cidade",
    "show de bola; nota dez; maravilhoso; tudo certo; recomendo; muito legal; nada a reclamar; sem problemas; vale a pena; nada mal; amei",
  ],
  fr: [
    "lamentable; une catastrophe; ça ne marche pas; à fuir; plus jamais; je déconseille; décevant; trop lent; trop cher; bof; une arnaque; perte de temps",
    "sans avis; je ne sais pas; sans objet; aucun; reçu mardi; ouvre à neuf heures; il est bleu; demain je vais en ville; où est le bureau; j'ai pris la taille moyenne; il y a une réunion; j'habite en ville",
    "impeccable; au top; formidable; rien à redire; je recommande; trop bien; aucun souci; sans problème; ça vaut le coup; pas mal du tout; j'adore",
  ],
  de: [
    "furchtbar; eine Frechheit; geht nicht; Finger weg; nie mehr; nicht zu empfehlen; enttäuschend; viel zu langsam; zu teuer; Schrott; Abzocke; Zeitverschwendung",
    "keine Angabe; weiß nicht; trifft nicht zu; kein Kommentar; am Dienstag erhalten; öffnet um neun; es ist blau; morgen fahre ich in die Stadt; wo ist das Büro; habe Größe M bestellt; heute ist Sitzung; ich wohne in der Stadt",
    "klasse; einwandfrei; wunderbar; alles bestens; gerne wieder; sehr zu empfehlen; nichts zu meckern; keine Probleme; lohnt sich; gar nicht schlecht; spitze",
  ],
  it: [
    "orribile; un disastro; non va; da evitare; mai più; lo sconsiglio; deludente; troppo lento; troppo caro; fa schifo; una truffa; tempo perso",
    "nessun commento; non so; non pertinente; nessuno; ricevuto martedì; apre alle nove; è di colore blu; domani vado in centro; dov'è l'ufficio; ho preso la taglia media; oggi c'è una riunione; abito in città",
    "fantastico; impeccabile; stupendo; tutto perfetto; consigliato; bellissimo; niente da ridire; nessun problema; ne vale la pena; niente male; lo adoro",
  ],
  nl: [
    "verschrikkelijk; een ramp; werkt niet; niet kopen; nooit meer; een afrader; teleurstellend; veel te traag; te duur; bagger; oplichting; zonde van de tijd; valt tegen; erg slecht; loopt steeds vast",
    "geen mening; weet ik niet; niet van toepassing; geen commentaar; dinsdag ontvangen; opent om negen uur; hij is blauw; morgen ga ik naar de stad; waar is het kantoor; ik heb maat M besteld; vandaag is er een vergadering",
    "geweldig; uitstekend; helemaal goed; een aanrader; erg tevreden; niets op aan te merken; geen problemen; de moeite waard; niet slecht; heerlijk",
  ],
  id: [
    "parah; buruk sekali; tidak berfungsi; jangan beli; kapok; tidak rekomendasi; mengecewakan; lemot; kemahalan; sampah; penipuan; buang waktu",
    "tidak ada komentar; tidak tahu; belum dicoba; diterima hari selasa; buka jam sembilan; warnanya biru; besok saya ke kota; kantornya di mana; saya pesan ukuran sedang; hari ini ada rapat",
    "keren; luar biasa; memuaskan; sesuai harapan; sangat membantu; tidak ada keluhan; tanpa kendala; lumayan bagus; tidak mengecewakan; suka banget",
  ],
  tr: [
    "rezalet; çok kötü; çalışmıyor; sakın almayın; bir daha asla; tavsiye etmem; hayal kırıklığı; çok yavaş; çok pahalı; çöp; memnun kalmadım; güzel değil",
    "yorum yok; bilmiyorum; henüz denemedim; salı günü aldım; saat dokuzda açılıyor; rengi mavi; yarın şehre gidiyorum; ofis nerede; orta beden sipariş ettim; bugün toplantı var",
    "mükemmel; çok güzel; kusursuz; tavsiye ederim; memnun kaldım; bayıldım; hiç sorun yok; parasına değer; fena değil; şahane",
  ],
  pl: [
    "okropne; tragedia; nie działa; odradzam; nigdy więcej; porażka; rozczarowanie; za wolno; za drogo; szajs; oszustwo; strata czasu; beznadziejne",
    "brak uwag; nie wiem; nie dotyczy; odebrałem we wtorek; otwierają o dziewiątej; jest niebieski; jutro jadę do miasta; gdzie jest biuro; zamówiłem rozmiar M; dziś jest zebranie",
    "rewelacja; świetne; wspaniale; wszystko w porządku; godne polecenia; bez zarzutu; żadnych problemów; warto; całkiem nieźle; uwielbiam",
  ],
  ru: [
    "кошмар; отстой; не запускается; не берите; больше никогда; не советую; не рекомендую; разочарование; тормозит; слишком дорого; фигня; обман; пустая трата времени; скучно; не понравилось",
    "без комментариев; не знаю; ещё не пробовал; получил во вторник; открывается в девять; он синего цвета; завтра еду в город; где находится офис; заказал средний размер; сегодня собрание",
    "класс; супер; замечательно; всё отлично; советую; рекомендую; нареканий нет; без проблем; того стоит; неплохо; обожаю; круто; шикарно; понравилось",
  ],
  ar: [
    "فظيع; كارثة; لا يعمل; لا تشتروه; لن أكررها; لا أنصح به; مخيب للآمال; بطيء جدا; غالي جدا; زفت; نصب; مضيعة للوقت; مش حلو; رديء",
    "لا تعليق; لا أعرف; لم أجربه بعد; استلمته يوم الثلاثاء; يفتح في التاسعة; لونه أزرق; غدا أذهب إلى المدينة; أين المكتب; طلبت المقاس المتوسط; اليوم يوجد اجتماع",
    "رائع; روعة; جميل جدا; كل شيء تمام; أنصح به; حلو; لا توجد مشاكل; يستحق السعر; لا بأس به; أعجبني",
  ],
  hi: [
    "बेकार; घटिया; काम नहीं करता; मत खरीदना; फिर कभी नहीं; निराशाजनक; बहुत धीमा; बहुत महंगा; बकवास; धोखा; समय की बर्बादी; पसंद नहीं आया",
    "कोई टिप्पणी नहीं; पता नहीं; मंगलवार को मिला; नौ बजे खुलता है; रंग नीला है; कल शहर जाना है; दफ्तर कहाँ है; आज बैठक है",
    "शानदार; बढ़िया; लाजवाब; सब ठीक है; पैसा वसूल; कोई शिकायत नहीं; कोई दिक्कत नहीं; बुरा नहीं है; पसंद आया; मज़ा आ गया",
  ],
  zh: [
    "糟糕; 垃圾; 用不了; 千万别买; 再也不来了; 不推荐; 很失望; 太慢了; 太贵了; 难吃; 骗人; 浪费时间; 差评; 很爛; 不推薦",
    "没有意见; 不知道; 还没用; 周二收到的; 九点开门; 是蓝色的; 明天去市里; 办公室在哪里; 我订了中号; 今天有个会; 我住在城里",
    "很棒; 完美; 非常满意; 值得推荐; 物超所值; 没毛病; 没有问题; 还不错; 很喜欢; 好评; 很讚; 推薦",
  ],
  ko: [
    "최악이에요; 별로; 별로네요; 별로였어요; 작동이 안 돼요; 사지 마세요; 다시는 안 가요; 비추천; 실망이에요; 너무 느려요; 너무 비싸요; 쓰레기; 시간 낭비; 불편해요; 불친절해요; 재미없어요; 안 좋아요",
    "의견 없음; 잘 모르겠어요; 아직 안 써봤어요; 화요일에 받았어요; 아홉 시에 열어요; 파란색이에요; 내일 시내에 가요; 사무실이 어디예요; 오늘 회의가 있어요",
    "훌륭해요; 완벽해요; 만족합니다; 추천해요; 강추; 마음에 들어요; 문제 없어요; 나쁘지 않아요; 맛있어요; 친절해요; 편리해요; 재미있어요",
  ],
};
