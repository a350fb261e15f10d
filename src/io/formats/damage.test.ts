// What is damaged, or no table of posts, is refused in words.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/command.ts";
import { readPosts, readRecords, saver } from "../../../test/support/tables.ts";
import { workbook, zipped } from "../../../test/support/workbooks.ts";
import { score } from "../../commands/score.ts";
import { writeTable } from "../output/write.ts";

const folder = scratchFolder();
const save = saver(folder);
const WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml";

test.each([
  ["a.pdf", "%PDF-1.4\n1 0 obj\n<< >>\nendobj\n", /It is a PDF/],
  ["a.csv.gz", gzipSync("%PDF-1.4\n"), /It is a PDF/],
  ["a.csv", Buffer.from("ffd8ffe000104a46494600010100000100010000", "hex"), /It is a picture/],
  ["a.docx", zipped({ "[Content_Types].xml": `<Types><Override ContentType="${WORD}"/></Types>` }), /It is a Word/],
  ["a.rtf", "{\\rtf1\\ansi Lovely}", /It is a Word/],
  ["a.ods", zipped({ mimetype: "application/vnd.oasis.opendocument.spreadsheet" }), /\(ods\)\. Save it as \.xlsx/],
  ["a.zip", zipped({ "chat.txt": "hello" }), /Unpack it first/],
  ["old.xls", Buffer.from("d0cf11e0a1b11ae1".padEnd(128, "0"), "hex"), /old Word or Excel/],
  ["table.xls", '<table border="1">\n<tr><td>good</td></tr></table>', /It is HTML/],
  ["page.csv", iconv.encode("<!-- saved -->\n<!DOCTYPE html><html>", "utf-16"), /It is HTML/],
  ["a.xml", '<?xml version="1.0"?><reviews/>', /It is XML/],
  ["bare.txt", "<reviews>\n<review>good</review>\n</reviews>", /It is XML/],
])("%s is refused by what it is", (name, content, message) =>
  expect(readRecords(save(name, content))).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringMatching(message),
  }),
);

test.each(["BMW makes fine cars", "GIFs are fun", "<user> <user> thanks", "<p><b>Good</b></p>"])(
  "%s is a post",
  async (text) => expect(await readRecords(save("posts.txt", `${text}\n${text}\n`))).toEqual([{ text }, { text }]),
);

/** Made by the zstd command, from `id,text` and forty rows. */
const ZSTD = Buffer.from(
  "KLUv/QRYzQYAMg0gGJAnLRy10hMEEbIG5O42LS3ZUjSEzvQYFZNULurnsCvDTsNuCnsq+8peyI7GTsZeQn4UV4kzcYN4OuM748WMozJOyni7fbitts1tG7Kd1J7aJW20CSK7R31MWqFZzqbmVB57GUfjoECMgTWItQAGQaFgEGsdhiGgIOzCwFAQCIEnICBjJpAHDMFooRZqoRbqoRZqoQ61UAsJhmAIhgzNaKGhDjLUQEL9U6h9hrpnqHcOdY5Q3xjqGiGhKSQzQyIzHDCbIda2ZhP2GBI2YQ8ISTibGNjnCTLZ/cM=",
  "base64",
);

test.each([
  ["zst", () => ZSTD],
  ["xlsx", () => workbook([{ rows: [["text"], ["The room was spotless"], ["The lift never worked"]] }])],
])("no flipped bit or early end changes the rows of a .%s file", async (extension, make) => {
  const whole = make();
  const rows = await readRecords(save(`whole.${extension}`, whole));
  expect(rows.length).toBeGreaterThan(1);
  // Without its signature it would be another kind of file.
  for (let at = 4; at < whole.length; at += Math.ceil(whole.length / 100)) {
    for (const bytes of [
      whole.map((byte, place) => (place === at ? byte ^ (1 << (at % 8)) : byte)),
      whole.subarray(0, at),
    ]) {
      const read = await readRecords(save(`damaged.${extension}`, bytes)).catch((error) => error.name);
      if (read !== "InputError") expect(read).toEqual(rows);
    }
  }
});

test("zstd frames may follow each other, with skippable ones between", async () => {
  const skippable = Buffer.from("502a4d1802000000abcd", "hex");
  expect(await readRecords(save("two.zst", Buffer.concat([skippable, ZSTD, skippable, ZSTD])))).toHaveLength(80);
});

test("damaged Parquet is read or refused, and never breaks the reader", async () => {
  const path = join(folder, "whole.parquet");
  await writeTable(
    path,
    ["id", "text"],
    [
      [1, "good"],
      [2, "bad"],
    ],
  );
  const whole = readFileSync(path);
  for (let at = 5; at < whole.length; at += 3) {
    const damaged = save(
      "damaged.parquet",
      whole.map((byte, place) => (place === at ? byte ^ (1 << (at % 8)) : byte)),
    );
    await readRecords(damaged).catch((error) => expect(error.name).toBe("InputError"));
  }
});

test.each([
  ["windows-1250", "Świetna obsługa, gorąco polecam. Szkoda, że dostawa się spóźniła."],
  ["macintosh", "Le café était très bon, mais la crème brûlée m’a déçue."],
  ["windows-1251", "Очень плохое обслуживание, больше не приду."],
  ["cp949", "배송이 너무 느려서 정말 화가 납니다 다시는 주문하지 않겠어요 똠방각하 뷁"],
  ["gbk", "这家餐厅的服务态度非常差，我再也不会来了。"],
  ["utf-16le", "No byte order mark"],
])("%s is recognised", async (encoding, text) => {
  expect(await readPosts(save("encoded.csv", iconv.encode(`id,text\n1,"${text}"\n`, encoding)))).toEqual([
    [text, null],
  ]);
});

test("a file that is UTF-8 but for a cut emoji is UTF-8, and that row is reported", async () => {
  const path = save(
    "cut.csv",
    Buffer.concat([Buffer.from("id,text\n1,It isn’t good\n2,Well "), Buffer.from([0xf0, 0x9f, 10])]),
  );
  expect((await readPosts(path))[0][0]).toBe("It isn’t good");
  const { notes } = await score(path, { output: join(folder, "cut-out.csv") });
  expect(notes).toEqual([expect.stringMatching(/cut\.csv is UTF-8 but for damaged characters in 1 row, at line 3\./)]);
});
