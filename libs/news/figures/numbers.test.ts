import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readNumbers } from './index.ts';

describe('readNumbers', () => {
  it.each([
    ['en', 'It left 1,250 homeless and cost 3.5 million.', [1250, 3_500_000]],
    ['en', 'Aceh counts 80.000 deaths, at a rate of 1.375', [80_000, 1.375]],
    ['en', '2.5 lakh people, 12,34,567 votes and Rs 3 crore', [250_000, 1_234_567, 30_000_000]],
    ['en', 'A $5m wall, 5m high, and £1.2bn more', [5_000_000, 5, 1_200_000_000]],
    ['en', 'In 2004 500 left, and 3 millionaires stayed', [2004, 500, 3]],
    ['de', "1.234,5 Tonnen, 2 Mio. Menschen, 1'200 Franken, 1 Billion", [1234.5, 2_000_000, 1200, 1e12]],
    ['fr', '175 000 victimes, 9,1 degrés et 2 milliards', [175_000, 9.1, 2_000_000_000]],
    ['es', '2 mil millones, 1,234 casos y 1.234 más', [2_000_000_000, 1234, 1234]],
    ['ru', 'к 5 миллионам и 12 тыс. человек', [5_000_000, 12_000]],
    ['ar', 'مقتل ٤٠ و١٢٬٥٠٠ نازح و٣٫٥ مليون و20 ألفا', [40, 12_500, 3_500_000, 20_000]],
    ['fa', '۱۲ هزار نفر', [12_000]],
    ['hi', '१२ लोग और 5 लाख रुपये', [12, 500_000]],
    ['th', '๔๐ คน 3 ล้านบาท', [40, 3_000_000]],
    ['ja', '１億2000万人と3万5千人', [120_000_000, 35_000]],
    ['zh', '一起事故造成四十人死亡，三百零五人受伤，1.2萬人撤离，两万多户停电', [40, 305, 12_000, 20_000]],
    ['ko', '1만 2000명', [12_000]],
    ['not a tag', '7 million', [7_000_000]],
  ])('reads %s: %s', (lang, text, values) => {
    expect(readNumbers(text, lang).map(({ value }) => value)).toEqual(values);
  });

  it.each([
    ['en', 'On December 26, 2004 at 7:58', 'date'],
    ['es', 'el 26 de diciembre', 'date'],
    ['ru', '26 декабря', 'date'],
    ['ar', '1 كانون الثاني', 'date'],
    ['zh', '2004年12月26日', 'date'],
    ['en', 'The G20, COVID-19, a 12th round, a 45-year-old and a 2-1 win', 'label'],
    ['he', 'כ-40 הרוגים', 'quantity'],
    ['fr', '2000 morts sur 12km', 'quantity'],
  ])('tells what the numbers are in %s: %s', (lang, text, kind) => {
    expect(new Set(readNumbers(text, lang).map((number) => number.kind))).toEqual(new Set([kind]));
  });

  it.each([
    ['en', '$5 million, 12 per cent, 800 miles, 12 dead', ['dollar', 'percent', 'mile', undefined]],
    ['fr', "5 millions de dollars, 3 millions d'euros, 12 %", ['dollar', 'euro', 'percent']],
    ['zh', '500万美元，30公里', ['dollar', 'kilometer']],
  ])('finds units in %s: %s', (lang, text, units) => {
    expect(readNumbers(text, lang).map(({ unit }) => unit)).toEqual(units);
  });

  it('reads back what Intl writes', () => {
    const locales = ['en', 'en-IN', 'de', 'de-CH', 'fr', 'ru', 'ar-EG', 'fa', 'bn', 'mr', 'my', 'zh', 'pt'];
    fc.assert(
      fc.property(fc.constantFrom(...locales), fc.nat(1e11), (locale, cents) => {
        const text = (cents / 100).toLocaleString(locale);
        expect(readNumbers(text, locale.slice(0, 2)).map(({ value }) => value)).toEqual([cents / 100]);
      }),
    );
  });

  it('gives finite numbers that do not overlap, whatever the text', () => {
    const unit = fc.constantFrom(...'0159٤ ,.万十二$m%', ' million');
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 60 }), fc.constantFrom('en', 'zh', 'de'), (text, lang) => {
        let end = 0;
        for (const number of readNumbers(text, lang)) {
          expect(Number.isFinite(number.value) && number.start >= end && number.end <= text.length).toBe(
            true,
          );
          end = number.end;
        }
      }),
    );
  });
});
