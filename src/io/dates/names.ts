// The names of months and zones.
import { once } from "../../base/once.ts";
import { zoneOffsets } from "../../base/time-zone.ts";

const ENGLISH_MONTHS = "january february march april may june july august september october november december";
const MONTH_LOCALES = "es fr de pt it nl pl ru uk tr id sv da nb fi cs ro hu el ar hi".split(" ");

/** Hours ahead of UTC, or a zone whose offset changes with the season. */
// biome-ignore format: a table
export const ZONES: Record<string, number | string> = {
  z: 0, utc: 0, gmt: 0, ut: 0, wet: 0, west: 1, bst: 1, cet: 1, cest: 2, mez: 1, mesz: 2, eet: 2, eest: 3, wat: 1, cat: 2,
  sast: 2, eat: 3, msk: 3, trt: 3, pkt: 5, ist: 5.5, ict: 7, wib: 7, sgt: 8, hkt: 8, myt: 8, pht: 8, awst: 8, jst: 9,
  kst: 9, acst: 9.5, acdt: 10.5, aest: 10, aedt: 11, nzst: 12, nzdt: 13, brt: -3, art: -3, ast: -4, adt: -3,
  est: -5, edt: -4, cst: -6, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7, akst: -9, akdt: -8, hst: -10,
  et: "America/New_York", ct: "America/Chicago", mt: "America/Denver", pt: "America/Los_Angeles",
  eastern: "America/New_York", central: "America/Chicago", mountain: "America/Denver", pacific: "America/Los_Angeles",
  akt: "America/Anchorage", aet: "Australia/Sydney", nzt: "Pacific/Auckland",
};

const longZoneKey = (name: string) => name.replace("Standard ", "");

const longZones = once(() => {
  const offsets = new Map<string, number>();
  for (const timeZone of Intl.supportedValuesOf("timeZone")) {
    const format = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "long" });
    for (const time of [Date.UTC(2025, 0), Date.UTC(2025, 6)]) {
      const name = longZoneKey(format.formatToParts(time).find(({ type }) => type === "timeZoneName")?.value ?? "");
      if (!offsets.has(name)) offsets.set(name, zoneOffsets(timeZone)(time));
    }
  }
  return offsets;
});

/** Milliseconds ahead of UTC for a name such as "India Standard Time". */
export function longZoneOffset(name: string): number | undefined {
  return longZones().get(longZoneKey(name));
}

const englishMonths = new Map(
  ENGLISH_MONTHS.split(" ").flatMap((name, at) => [3, 4, 9].map((size) => [name.slice(0, size), at + 1] as const)),
);

/** From 1, and 0 for any other word. */
export function englishMonth(word: string): number {
  return englishMonths.get(word) ?? 0;
}

const withoutAccents = (word: string) => word.normalize("NFD").replace(/[\u0300-\u036f.]/g, "");

/** Each locale's names, alone and as they are inflected after a day. Intl is slow to start, so each waits its turn. */
const foreignMonths = MONTH_LOCALES.map((locale) =>
  once(() => {
    const months = new Map<string, number>();
    for (const month of ["long", "short"] as const) {
      for (const day of [undefined, "numeric"] as const) {
        const format = new Intl.DateTimeFormat(locale, { month, day, timeZone: "UTC" });
        for (let at = 0; at < 12; at++) {
          const name = format.formatToParts(Date.UTC(2000, at, 15)).find(({ type }) => type === "month")?.value ?? "";
          months.set(withoutAccents(name.toLowerCase()), at + 1);
        }
      }
    }
    return months;
  }),
);

export function monthNamed(word: string): number {
  const plain = withoutAccents(word);
  return (
    englishMonth(word) ||
    (foreignMonths
      .find((months) => months().has(plain))?.()
      .get(plain) ??
      0)
  );
}
