import { expect, it } from 'vitest';
import { fitsItem } from './fit.ts';

const HEADLINE = 'Landslide cuts off mountain town';
const item = { title: HEADLINE, text: 'Orsa has lost its only road.', provenance: { feedLang: 'en' } };
const ASIDE = 'The town has waited before, and each time the road took a month to reopen.';

it.each([
  [
    'other forms of its words',
    undefined,
    'Landslides in the mountains have left 3,000 people waiting.',
    true,
  ],
  ['few of its words, under its title', HEADLINE, ASIDE, true],
  ['few of its words, under another title', 'Welcome', ASIDE, false],
  ['a consent wall under its title', HEADLINE, 'We and our partners store cookies on your device.', false],
])('judges a page with %s', (_, title, text, fits) => {
  expect(fitsItem({ title, text }, item)).toBe(fits);
});

it.each([
  [
    'ja',
    '港の橋が修理のため閉鎖',
    '市は火曜日、修理のため港の橋を閉鎖した。',
    'お部屋の番号を入力してください。',
  ],
  [
    'ar',
    'إغلاق الجسر بسبب الصيانة',
    'أعلنت البلدية اغلاق جسر الميناء لأعمال صيانة.',
    'أدخل رقم غرفتك للاتصال.',
  ],
])('tells an article from a sign-in page in %s', (feedLang, title, article, signIn) => {
  const fits = (text: string) => fitsItem({ text }, { title, provenance: { feedLang } });
  expect([fits(article), fits(signIn)]).toEqual([true, false]);
});

it("takes no sign-in page that has two of a short headline's words by chance", () => {
  const page = { title: 'Grand Hotel', text: 'Enter your room number for access to the internet.' };
  expect(fitsItem(page, { title: 'Internet access restored' })).toBe(false);
});
