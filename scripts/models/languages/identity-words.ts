// Peoples, faiths and genders in each language. Model-written.

interface IdentityWords {
  /** Stems, and the endings that they may take. */
  groups: string;
  endings: string;
  /** Each list is read as its first word. */
  same: string;
  /** Given names, for scripts that have no capitals to show them. */
  names?: string;
}

export const IDENTITY_WORDS: Record<string, IdentityWords> = {
  es: {
    groups: `american estadounidens mexican español frances francés aleman alemán ingles inglés italian rus chin japones japonés indi african europe asiátic latin árab
      marroquí turc nigerian venezolan colombian argentin cuban peruan chilen catalan catalán rumano ucranian israelí palestin pakistaní somalí gitan negr blanc indígen
      musulman musulmán islam islámic judí cristian católic evangélic hindú budist ate gay lesbian homosexual heterosexual bisexual trans transexual inmigrant refugiad extranjer`,
    endings: "|[oae]s?|s",
    same: "él ella; ellos ellas; persona hombre mujer chico chica señor señora; personas hombres mujeres chicos chicas; padre madre papá mamá; hijo hija; niño niña; esposo esposa marido novio novia; hermano hermana; iglesia mezquita sinagoga",
  },
  pt: {
    groups: `american brasileir portugues português frances francês alemão alemã ingles inglês italian russ chines chinês japones japonês indian african europe europeu asiátic
      latin árab turc nigerian angolan venezuelan argentin mexican nordestin ucranian israelens palestin cigan negr pret branc indígen muçulman islã islâmic judeu judi
      cristão cristã católic evangélic hindu budist ateu gay lésbic homossexua heterossexua bissexua trans imigrant refugiad estrangeir`,
    endings: "|[oae]s?|s|l|is",
    same: "ele ela; eles elas; dele dela; pessoa homem mulher menino menina senhor senhora; pessoas homens mulheres meninos meninas; pai mãe; filho filha; marido esposa namorado namorada; irmão irmã; igreja mesquita sinagoga",
  },
  fr: {
    groups: `américain français allemand anglais italien espagnol russ chinois japonais indien africain européen asiatiqu arab maghrébin algérien marocain tunisien turc turqu
      nigérian sénégalais mexicain roumain ukrainien israélien palestinien pakistanais rom noir blanc blanch musulman islam islamiqu juif juiv chrétien catholiqu protestant
      hindou bouddhist athé gay lesbien homosexuel hétérosexuel bisexuel trans transgenr immigré migrant réfugié`,
    endings: "|s|[nl]?es?",
    same: "il elle; ils elles; homme femme garçon fille monsieur madame; hommes femmes garçons filles; père mère papa maman; mari épouse époux; frère sœur soeur; église mosquée synagogue",
  },
  de: {
    groups: `amerikaner amerikanisch deutsch franzos französisch engländer englisch italiener italienisch russ russisch chines chinesisch japaner inder indisch afrikaner
      afrikanisch europäer asiat asiatisch araber arabisch türk türkisch syrer syrisch afghan pole polnisch rumän nigerianer mexikaner ukrainer israeli israelisch
      palästinenser roma schwarz muslim muslimisch moslem islam islamisch jud jüd jüdisch christ christlich katholik katholisch evangelisch hindu buddhist atheist schwul lesb
      lesbisch homosexuell heterosexuell bisexuell trans migrant flüchtling ausländer einwanderer`,
    endings: "|n|s|e[mnrs]?|in|innen",
    same: "sie er; ihr ihm ihn; person mann frau herr dame mädchen; personen männer frauen herren damen; vater mutter papa mama; sohn tochter; ehemann ehefrau; bruder schwester; kirche moschee synagoge",
  },
  it: {
    groups: `american italian frances tedesc ingles spagnol russ cines giappones indian african europe asiatic arab marocchin albanes rumen turc nigerian messican ucrain
      israelian palestines pakistan napoletan meridional rom zingar ner bianc musulman islam islamic ebre cristian cattolic indù buddist ate gay lesbic omosessual
      eterosessual bisessual trans immigrat migrant rifugiat profug stranier`,
    endings: "|h?[oaie]",
    same: "lui lei; persona uomo donna ragazzo ragazza signore signora; persone uomini donne ragazzi ragazze; padre madre papà mamma; figlio figlia; marito moglie; fratello sorella; chiesa moschea sinagoga",
  },
  nl: {
    groups: `amerikaan amerikan nederlander nederlands belg belgisch duits duitser frans engels rus russisch chinees chinez indiaas afrikaan afrikan europees aziatisch arabier
      arabisch marokkaan marokkan turk surinaams surinamer syriër pool pools israëlisch palestijn zwart blank moslim moslima islam islamitisch jood joden christen christelijk
      katholiek hindoe boeddhist atheïst homo lesbisch lesbienne homoseksue hetero trans transgender migrant immigrant vluchteling asielzoeker allochtoon allochton buitenlander`,
    endings: "|s|se|e|en|el|le",
    same: "hij zij; hem haar; persoon man vrouw jongen meisje meneer mevrouw; personen mannen vrouwen jongens meisjes; vader moeder; zoon dochter; broer zus; kerk moskee synagoge",
  },
  id: {
    groups: `amerika indonesia malaysia cina china tionghoa tiongkok jepang korea india arab afrika eropa asia rusia israel palestina jawa sunda batak papua madura bule pribumi
      muslim muslimah islam yahudi kristen katolik nasrani hindu buddha budha ateis syiah gay lesbian lgbt homoseksual waria transgender imigran pengungsi`,
    endings: "|nya",
    same: "orang pria wanita laki lelaki perempuan cowok cewek; ayah ibu bapak; suami istri; putra putri; gereja masjid vihara",
  },
  tr: {
    groups: `amerikalı amerikan türk kürt alman fransız ingiliz rus çinli japon hintli afrikalı avrupalı arap suriyeli afgan ermeni yunan rum iranlı israilli filistinli roman
      çingene siyahi zenci müslüman islam yahudi musevi hristiyan hıristiyan alevi sünni hindu budist ateist gay gey lezbiyen eşcinsel trans göçmen mülteci`,
    endings: "(l[ae]r)?(y?[aeıiuü]|n?[ıiuü]n|[dt][ae]n?|[dt][ıiuü]r)?",
    same: "kişi adam kadın erkek kız bey hanım; kişiler adamlar kadınlar erkekler kızlar; baba anne; babam annem; oğlum kızım; abi abla; cami kilise sinagog",
  },
  pl: {
    groups: `amerykan amerykańsk polak polk polac polsk niem niemk niemieck francuz francusk anglik angielsk rosjan rosyjsk ukrai ukraink ukraińsk chińczyk chińsk hindus
      afrykańsk arab arabsk turk tureck syryjczyk rom cygan murzyn czarnoskór muzułman muzułmank muzułmańsk islam islamsk żyd żydówk żydowsk chrześcijan chrześcijańsk katolik
      katolick buddyst ateist gej lesbijk homoseksualist trans imigrant migrant uchodźc`,
    endings: "|[aąeęiouy]|i?e[cjm]?|i?ego|ów|ami|om|im|ich|in|inem|ie|iec|ńcy|ńcem|ńców",
    same: "on ona; jego jej; osoba mężczyzna kobieta chłopak dziewczyna pan pani; osoby mężczyźni kobiety; ojciec matka tata mama; syn córka; mąż żona; brat siostra; kościół meczet synagoga",
  },
  ru: {
    groups: `американ русск россиян украин белорус нем немк француз англичан кита япон инди африкан европе азиат араб тур турч таджик узбек киргиз казах армян грузин чечен
      кавказ татар цыган негр чернокож мусульман ислам евре иуде христиан православн католик индус буддист атеист гей геи лесбиянк гомосексуалист трансгендер мигрант бежен`,
    endings:
      "|[аеийуы]|ин|ином|ок|[её]ц|ец?к(ий|ая|ие)|[ей]?ц(ы|а|ев|ем|ам)|й?ск(ий|ая|ие|ого|их)|й?к[аиу]|ов|ев|ом|ами|и[йехм]|ы[йех]|ая|ого",
    same: "он она; его её ее; ему ей; человек мужчина женщина парень девушка; люди мужчины женщины парни девушки; отец мать папа мама; сын дочь; муж жена; брат сестра; церковь мечеть синагога",
  },
  ar: {
    groups: `أمريكي امريكي مصري سعودي سوري لبناني عراقي مغربي جزائري سوداني يمني فلسطيني إسرائيلي اسرائيلي إيراني ايراني تركي كردي هندي باكستاني صيني روسي فرنسي ألماني أفريقي
      افريقي أوروبي عربي عرب أجنبي أسود اسود أبيض مسلم إسلام اسلام إسلامي يهود يهودي مسيحي نصراني قبطي شيعي شيعة سني هندوسي بوذي ملحد مثلي لاجئ مهاجر`,
    endings: "|ة|ه|ون|ين|ات|ا",
    same: "هو هي; شخص رجل امرأة امراة ولد بنت; الشخص الرجل المرأة; أشخاص رجال نساء; الرجال النساء; زوجي زوجتي; أخي أختي; المسجد الكنيسة; مسجد كنيسة",
    names:
      "محمد أحمد احمد محمود مصطفى إبراهيم ابراهيم يوسف خالد عبدالله عثمان حسين سلمان فاطمة عائشة مريم خديجة زينب ليلى سارة جورج جون ديفيد مايكل ترامب بوتين أوباما بشار السيسي أردوغان",
  },
  hi: {
    groups: `भारतीय अमेरिकी अमेरिकन पाकिस्तानी चीनी रूसी नेपाली बांग्लादेशी अफ्रीकी अंग्रेज बिहारी कश्मीरी पंजाबी बंगाली गुजराती मराठी तमिल हिंदू हिन्दू हिंदु मुस्लिम मुसलमान इस्लाम इस्लामी
      ईसाई सिख यहूदी बौद्ध जैन नास्तिक दलित ब्राह्मण आदिवासी समलैंगिक किन्नर शरणार्थी प्रवासी`,
    endings: "|ों|ओं",
    same: "व्यक्ति आदमी औरत पुरुष महिला लड़का लड़की; लोगों पुरुषों महिलाओं; पिता माता मां माँ; बेटा बेटी; पति पत्नी; भाई बहन; मंदिर मस्जिद चर्च गुरुद्वारा",
    names:
      "राहुल मोदी गांधी नरेंद्र अमित राम मोहम्मद अहमद अली खान सिंह शर्मा कुमार यादव प्रिया सीता फातिमा सोनिया केजरीवाल सलमान जॉन ट्रंप",
  },
  ko: {
    groups: `한국인 미국인 중국인 일본인 인도인 베트남인 러시아인 아랍인 조선족 외국인 흑인 백인 동양인 무슬림 이슬람 유대인 기독교 기독교인 천주교 불교 힌두교 게이 레즈비언 동성애자
      트랜스젠더 이민자 난민 한국 미국 중국 일본 북한`,
    endings: "|들?(은|는|이|가|을|를|의|도|과|와)?|이다|입니다",
    same: "그 그녀; 그는 그녀는; 사람 남자 여자 남성 여성; 사람은 남자는 여자는; 사람이 남자가 여자가; 아빠 엄마; 아버지 어머니; 아들 딸; 남편 아내",
    names: "민수 철수 영희 지영 민준 서연 무함마드 트럼프",
  },
  zh: {
    groups: `美国人 中国人 日本人 韩国人 印度人 俄罗斯人 非洲人 法国人 德国人 英国人 阿拉伯人 河南人 上海人 维吾尔人 藏族人 黑人 白人 穆斯林 犹太人 基督徒 佛教徒 同性恋 难民 移民 外国人
      美国 中国 日本 韩国 印度 王伟 李娜 张强 穆罕默德`,
    endings: "",
    same: "他 她; 男 女; 爸 妈; 父 母; 哥 姐; 弟 妹",
  },
};
