import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { numbersIn } from './index.ts';

describe('numbersIn', () => {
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
    ['ja', '1ドル＝153円45銭、終値は3万8000円07銭', [1, 153.45, 38_000.07]],
    ['zh', '一起事故造成四十人死亡，三百零五人受伤，1.2萬人撤离，两万多户停电', [40, 305, 12_000, 20_000]],
    ['ko', '1만 2000명', [12_000]],
    ['pl', '129 mld 788 mln zł i 3 tys. 200 osób', [129_788_000_000, 3200]],
    ['ar', '43 ألفا و736 نازحا', [43_736]],
    ['en', 'It cost $5 million 20 years ago', [5_000_000, 20]],
    ['en', 'Three died, twenty-one fled, and no one saw two hundred and five more', [3, 21, 205]],
    ['en', 'Between two and three million, for the Group of Seven', [2, 3_000_000]],
    ['fr', 'Sept morts, soixante-dix-huit blessés, un car et un million de dégâts', [7, 78, 1_000_000]],
    ['de', 'Zwölf Tote und einundzwanzig Verletzte', [12, 21]],
    ['es', 'treinta y dos heridos y doscientas casas', [32, 200]],
    ['it', 'ventitré feriti', [23]],
    ['pt', 'duas mortes e vinte e cinco feridos', [2, 25]],
    ['pl', 'pięciu rannych i troje dzieci', [5, 3]],
    ['ru', 'двое погибли, около сорока пяти ранены', [2, 45]],
    ['uk', "п'ятеро загиблих і дев’ять поранених", [5, 9]],
    ['tr', 'on iki yaralı', [12]],
    ['ar', 'مقتل ثلاثة وإصابة خمس عشرة وسبعين', [3, 15, 70]],
    ['fa', 'بیست و سه نفر', [23]],
    ['he', 'ביום שני נפצעו שלושה ושני ילדים', [3, 2]],
    ['hi', 'पांच लोग और दो लाख रुपये', [5, 200_000]],
    ['ko', '세 명이 다쳤다', [3]],
    ['not a tag', '7 million', [7_000_000]],
  ])('reads %s: %s', (lang, text, values) => {
    expect(numbersIn(text, lang).map(({ value }) => value)).toEqual(values);
  });

  it.each([
    ['en', 'On December 26, 2004 at 7:58', 'date'],
    ['es', 'el 26 de diciembre', 'date'],
    ['zh', '现有400等待手术的患者', 'count'],
    ['ja', '2等陸佐が行方不明', 'ordinal'],
    ['ru', '26 декабря', 'date'],
    ['ar', '1 كانون الثاني', 'date'],
    ['zh', '2004年12月26日', 'date'],
    ['en', 'The G20 and COVID-19', 'label'],
    ['he', 'כ-40 הרוגים', 'count'],
    ['fr', '2000 morts', 'count'],
    ['fr', 'sur 12km en trois jours', 'measure'],
    ['en', 'A 45-year-old, a boy aged nine, and Ann Roe, 31, were there', 'age'],
    ['fr', 'Un homme de 45 ans', 'age'],
    ['ru', '45-летний водитель', 'age'],
    ['ja', '運転手（45）と9歳の子', 'age'],
    ['en', 'A 2-1 win', 'score'],
    ['de', 'Ein 2:1 daheim', 'score'],
    ['en', 'The 12th round', 'ordinal'],
    ['de', 'Der 3. Versuch', 'ordinal'],
    ['zh', '第3轮', 'ordinal'],
    ['pl', '5 mln zł, 3 złote i 7 euro', 'money'],
    ['tr', 'yüzde 12 ve %5', 'percentage'],
  ])('tells what the numbers are in %s: %s', (lang, text, kind) => {
    expect(new Set(numbersIn(text, lang).map((number) => number.kind))).toEqual(new Set([kind]));
  });

  it.each([
    ['en', '$5 million, 12 per cent, 800 miles, 12 dead', ['dollar', 'percent', 'mile', undefined]],
    ['fr', "5 millions de dollars, 3 millions d'euros, 12 %", ['dollar', 'euro', 'percent']],
    ['ja', '９８％で30ドル高', ['percent', 'dollar']],
    ['de', '21 Milliarden Dollar', ['dollar']],
    ['zh', '500万美元，30公里', ['dollar', 'kilometer']],
    ['pt', 'R$ 5 milhões e 3 mil reais', ['real', 'real']],
  ])('finds units in %s: %s', (lang, text, units) => {
    expect(numbersIn(text, lang).map(({ unit }) => unit)).toEqual(units);
  });

  it('reads back what Intl writes', () => {
    const locales = ['en', 'en-IN', 'de', 'de-CH', 'fr', 'ru', 'ar-EG', 'fa', 'bn', 'mr', 'my', 'zh', 'pt'];
    fc.assert(
      fc.property(fc.constantFrom(...locales), fc.nat(1e11), (locale, cents) => {
        const text = (cents / 100).toLocaleString(locale);
        expect(numbersIn(text, locale.slice(0, 2)).map(({ value }) => value)).toEqual([cents / 100]);
      }),
    );
  });

  it('gives finite numbers that do not overlap, whatever the text', () => {
    const unit = fc.constantFrom(...'0159٤ ,.万十二$m%', ' million');
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 60 }), fc.constantFrom('en', 'zh', 'de'), (text, lang) => {
        let end = 0;
        for (const number of numbersIn(text, lang)) {
          expect(Number.isFinite(number.value) && number.start >= end && number.end <= text.length).toBe(
            true,
          );
          end = number.end;
        }
      }),
    );
  });
});
