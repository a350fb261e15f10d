// Japanese has one source of reviews, which is kept to measure on. These sentences stand in. Model-written.
import { Random } from "../../../src/math/random.ts";
import { expand } from "../generated/generate.ts";
import { wordFrequencies } from "../word-frequencies.ts";

const list = (phrases: string) => phrases.trim().split(/\s+/);

const SLOTS: Record<string, string[]> = {
  thing:
    list(`アプリ 商品 製品 作品 映画 本 ゲーム ストーリー 音楽 画質 音質 デザイン 品質 値段 サービス 対応 接客 店員 スタッフ 料理 味 部屋 ホテル お店 配送 梱包 操作 機能 内容 説明
    サイズ 使い心地 電池 画面 雰囲気 先生 授業 病院 番組 キャラ 動作 アップデート サポート これ ここ 全体的に`),
  very: list(
    "とても すごく かなり 本当に 非常に めっちゃ めちゃくちゃ 結構 なかなか 超 マジで 正直 ちょっと 普通に とにかく",
  ),
  goodI: list(
    "良 よ 楽し 面白 おもしろ 美味し おいし 素晴らし 嬉し うれし 使いやす 分かりやす わかりやす 可愛 かわい 美し 優し 気持ち良 心地よ ありがた かっこよ 読みやす 凄",
  ),
  badI: list(
    "悪 ひど 酷 つまらな まず 不味 使いにく 使いづら 分かりにく わかりづら 遅 汚 うるさ 臭 悲し 辛 しんど きつ だる うざ 面倒くさ めんどくさ 気持ち悪 物足りな 重 しょぼ くだらな",
  ),
  goodNa: list(
    "最高 快適 便利 満足 大満足 素敵 綺麗 きれい 丁寧 親切 完璧 優秀 好き 大好き 安心 幸せ 爽快 秀逸 魅力的 お得 十分 おすすめ オススメ お勧め 良好 抜群 見事 最適",
  ),
  badNa: list(
    "最悪 最低 残念 不便 不満 不快 不親切 微妙 退屈 苦痛 面倒 ダメ だめ 駄目 嫌い 嫌 雑 単調 理不尽 不安定 いまいち イマイチ 期待外れ 期待はずれ 中途半端 無理 無駄 致命的 論外 不安",
  ),
  i: list("い い いです かった かったです すぎる すぎ いと思います いですね いし"),
  na: list("です です だ でした だった だと思う ですね すぎる"),
  notI: list("くない くないです くなかった くありません くなかったです くもない"),
  notNa: list("ではない じゃない ではありません ではなかった とは言えない"),
  is: list("が は も"),
  liked:
    list(`気に入りました 気に入っています 楽しめました 楽しめる 楽しめます 感動しました 感動した 助かりました 助かります 感謝しています ありがとうございます ありがとう ハマりました ハマる
    癒されます 買ってよかった 買って良かったです また利用したいです また行きたい リピートします おすすめします オススメできます ぜひ試してほしい 是非どうぞ 買って損はない 損はしない 文句なし
    問題なく使えます 期待以上でした 重宝しています よくできている 良く出来ています 名作 傑作 良作 神 いい いいね いいです いい感じ 飽きない 悪くない 申し分ない 値段以上の価値がある 夢中になれる 星5つ 楽しみです`),
  disliked:
    list(`がっかりしました がっかり ガッカリ イライラする 腹が立つ ムカつく 後悔しています 買わなければよかった 買わない方がいい 買うな やめたほうがいい 二度と買いません 二度と行かない
    おすすめしません おすすめできない お勧めしない オススメしません オススメできません お勧めできません 返品しました 返金しました 返金してほしい 金返せ お金の無駄 時間の無駄 すぐ壊れました
    使えない 使い物にならない 動かない 動きません 起動しない 起動できません すぐ落ちる 固まる フリーズする エラーが出る バグが多い 不具合だらけ 繋がらない 届かない ログインできない 飽きた すぐ飽きる
    楽しめなかった 楽しめない 合わなかった ストレスが溜まる 意味がわからない 意味不明 話にならない 改善してほしい 困っています 価値はない ゴミ クソ 糞 詐欺 不良品 高すぎる 疲れる 星1つ やる気が失せる`),
  when: list("今日 昨日 明日 先週 来週 今朝 月曜日に 3月に 午後から 週末に"),
  fact: list(`{when}{thing}を[買いました|注文した|見ました|使いました|確認します|予約しました|始めた] {when}[会議|説明会|試合|発表|工事]が[あります|行われます|予定されている|あった]
    {thing}は[何時から|どこに|いくら|どれ]ですか？ {thing}について[質問です|お知らせします|調べている|書きます] [駅|会社|学校|東京|図書館]に[行きます|います|着いた|向かっています]
    {thing}は[3種類あります|日本製です|黒と白があります|10時からです|2階にあります] {when}は[雨|曇り|休み|仕事]です [特になし|普通です|まだ使っていません|どちらでもない]`),
  praise: list(
    "{thing}{is}[|{very}]{goodI}{i} [|{very}]{goodI}{i} {thing}{is}[|{very}]{goodNa}{na} [|{very}]{goodNa}[|{na}] [|{very}]{liked} {liked} {goodI}い{thing}[|です] {goodI}くて{goodNa}{na}",
  ),
  blame:
    list(`{thing}{is}[|{very}]{badI}{i} [|{very}]{badI}{i} {thing}{is}[|{very}]{badNa}{na} [|{very}]{badNa}[|{na}] [|{very}]{disliked} {disliked} {disliked} {badI}くて{badNa}{na}
    [|{thing}{is}][|あまり|全然|全く]{goodI}{notI} [|{thing}{is}]{goodNa}{notNa}`),
};

const PATTERNS: [label: number, count: number, pattern: string][] = [
  [0, 2500, "{blame}[||。{blame}|、{disliked}]"],
  [
    0,
    700,
    "[{fact}。{blame}|{thing}は{goodI}い[が|けど|ですが|のに]、{blame}|{praise}。[しかし|でも|ただ]、{blame}。{disliked}]",
  ],
  [1, 2000, "{fact}[||。{fact}]"],
  [2, 2500, "{praise}[||。{praise}|、{liked}]"],
  [2, 700, "[{fact}。{praise}|{thing}は{badI}い[が|けど|ですが]、{praise}|{blame}。[しかし|でも]、{praise}。{liked}]"],
];

/** Real reviews are mostly other words. Runs of words drawn by their frequency stand for those. */
function fillers(random: Random): string[] {
  const common = [...wordFrequencies("ja")].filter(([word]) => !/[\da-z]/.test(word));
  const urn = common.flatMap(([word, share]) => Array<string>(Math.round(share * 1e5)).fill(word));
  const run = () => Array.from({ length: 3 + random.below(14) }, () => random.pick(urn)).join("");
  return Array.from({ length: 20_000 }, run);
}

export function japaneseExamples() {
  const random = new Random(1);
  const slots = { ...SLOTS, other: fillers(random) };
  const around = [
    "_",
    "{other}、_",
    "_。{other}",
    "{other}。{other}、_。{other}",
    "{other}。_。{other}。{other}、{other}",
  ];
  return PATTERNS.flatMap(([label, count, pattern]) =>
    Array.from({ length: 2 * count }, () => ({
      text: expand(random.pick(around).replace("_", pattern), random, slots) + random.pick(["。", "。", "", "！"]),
      label,
      source: "generated",
    })),
  );
}
