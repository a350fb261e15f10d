// Loaded on first use, since most files are UTF-8.
import iconv from "iconv-lite";
import { chardet } from "jschardet";

/** What people's programs save, and `iconv-lite` decodes. */
const CANDIDATES =
  `utf-8 utf-16 utf-16-le utf-16-be utf-32 cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp1258
  cp874 iso8859-2 koi8-r mac-roman cp932 euc-jp gb18030 big5 cp949`.split(/\s+/);

export function guessEncoding(sample: Buffer): string {
  const found = chardet.detect(sample, { includeEncodings: CANDIDATES }).encoding ?? "UTF-8";
  // The library checks Korean with Node's decoder, which lacks the rarer syllables, and then takes it for Chinese.
  if (found === "GB18030" && /(?:[가-힣]{2,}\s+){5}/.test(iconv.decode(sample, "cp949"))) return "cp949";
  return /^utf/i.test(found) ? found.toUpperCase() : found.toLowerCase();
}
