import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { namesIn, placesIn, soundKeys } from './index.ts';

const ids = (text: string, lang: string) => placesIn(text, lang).map(({ id }) => id);

describe('placesIn', () => {
  it.each([
    ['en', 'Ukrainian ferries leave Kharkiv for the U.S.'],
    ['fr', 'Des bacs ukrainiens quittent Kharkiv pour les États-Unis'],
    ['de', 'Ukrainische Fähren verlassen Charkiw in Richtung USA'],
    ['es', 'Barcos ucranianos salen de Járkov hacia EE. UU.'],
    ['it', 'Traghetti ucraini lasciano Kharkiv per gli Stati Uniti'],
    ['pt', 'Balsas ucranianas deixam Kharkiv rumo aos EUA'],
    ['pl', 'Ukraińskie promy płyną z Charkowa do Stanów Zjednoczonych'],
    ['ru', 'Украинские паромы идут из Харьковской области в США'],
    ['uk', 'Українські пороми стоять у Харкові, а не у США'],
    ['tr', "Ukrayna feribotları Harkiv'den ABD'ye gidiyor"],
    ['ar', 'العبارات الأوكرانية تغادر خاركيف للولايات المتحدة'],
    ['fa', 'کشتی‌های اوکراینی از خارکف به آمریکا رفتند'],
    ['he', 'מעבורות אוקראיניות יוצאות מחרקוב לארה"ב'],
    ['hi', 'यूक्रेनी नौकाएं खार्किव से अमेरिका रवाना'],
    ['zh', '乌克兰渡轮从哈尔科夫驶往美国'],
    ['ja', 'ウクライナの船がハルキウから米国へ'],
    ['ko', '우크라이나 여객선이 하르키우에서 미국으로 떠났다'],
  ])('finds a country, a city and another country in %s', (lang, text) => {
    expect(ids(text, lang)).toEqual(['UA', 'UA/kharkiv', 'US']);
  });

  it('takes the longest name, and says where it stands', () => {
    expect(placesIn('Rain in New Mexico', 'en')).toEqual([
      { id: 'US/new-mexico', country: 'US', start: 8, end: 18 },
    ]);
    expect(ids('Papua New Guinea and South Sudan', 'en')).toEqual(['PG', 'SS']);
  });

  it('knows the countries of a language that has no table', () => {
    expect(ids('Mafuriko nchini Ujerumani', 'sw')).toEqual(['DE']);
  });

  it.each([
    ['en', 'Tell us how to roast a turkey. Nice work, Kennedy.'],
    ['pl', 'Ale cena rośnie, a Sąd milczy'],
    ['ru', 'По словам Владимира, поставки газа растут'],
    ['ar', 'كيف تغيرت المدينة وفي أي وقت'],
    ['zh', '其中国家队获得胜利'],
    ['ja', 'タイヤとインドアの話'],
  ])('takes no everyday word for a place in %s', (lang, text) => {
    expect(ids(text, lang)).toEqual([]);
  });
});

describe('sounds', () => {
  const spellings = (list: string) => list.split(' ').map((entry) => entry.split(':') as [string, string]);

  it.each([
    'en:Netanyahu ru:Нетаньяху ar:نتنياهو he:נתניהו ja:ネタニヤフ ko:네타냐후 zh:内塔尼亚胡 hi:नेतन्याहू',
    'en:Zelensky pl:Zełenskiego ru:Зеленскому ar:وزيلينسكي he:לזלנסקי ja:ゼレンスキー ko:젤렌스키는 zh:泽连斯基',
    'de:Scholz ru:Шольцем ar:شولتس he:שולץ ja:ショルツ ko:숄츠 zh:朔尔茨',
    'en:Putin fr:Poutine ru:Путина ar:بوتين he:פוטין ja:プーチン ko:푸틴',
  ])('gives one name a key in common: %s', (list) => {
    const [first = [], ...others] = spellings(list).map(([lang, name]) => soundKeys(name, lang));
    expect(others.map((keys) => keys.some((key) => first.includes(key)))).not.toContain(false);
  });

  it('gives other names none', () => {
    const keys = ['Netanyahu', 'Zelensky', 'Scholz', 'Macron'].flatMap((name) => soundKeys(name, 'en'));
    expect(new Set(keys).size).toBe(keys.length);
  });

  it('reads two words as Chinese writes them', () => {
    expect(
      soundKeys('Xi Jinping', 'en').filter((key) => soundKeys('习近平', 'zh').includes(key)),
    ).not.toEqual([]);
  });
});

describe('namesIn', () => {
  it('finds runs of capitals, and no places', () => {
    expect(namesIn('Ferries of Bluewake Lines reach Lisbon, says NATO.', 'en')).toMatchObject([
      { text: 'Ferries', sure: false },
      { text: 'Bluewake Lines', sure: true },
      { text: 'NATO', sure: true },
    ]);
  });

  it.each([
    ['ar', 'قال الرئيس ماكرون إن الجسر مغلق', 'ماكرون'],
    ['he', 'מקרון: הגשר סגור', 'מקרון'],
    ['ja', '橋は閉鎖とマクロン氏', 'マクロン'],
    ['ko', '마크롱 대통령 도착', '마크롱'],
    ['zh', '总统马克龙抵港', '马克龙'],
  ])('finds one without capitals in %s', (lang, text, name) => {
    expect(namesIn(text, lang)).toMatchObject([{ text: name, key: namesIn('Macron', 'fr')[0]!.key }]);
  });
});

it('gives places and names in order and within the text, whatever it is', () => {
  const unit = fc.constantFrom(
    ...'New York U.S. 中国 美 马克龙 ー ・ ב ישראל " ال 러 Ab \ud800 -'.split(' '),
    ' ',
  );
  const lang = fc.constantFrom('en', 'zh', 'ja', 'he', 'ar', 'ko', 'constructor', '');
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 20 }), lang, (text, tag) => {
      for (const found of [placesIn(text, tag), namesIn(text, tag)]) {
        let last = 0;
        for (const { start, end } of found) {
          expect(start >= last && end > start && end <= text.length).toBe(true);
          last = start;
        }
      }
    }),
  );
});
