import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isMasked, maskedAddress, mistypedAddress } from './index.ts';

it.each([
  ['?lang=en&api_key=sesame', '?lang=en&api_key=*'],
  ['?accessToken=a%2Bb&page=2#top', '?accessToken=*&page=2#top'],
  ['?u=9f8e7d6c5b4a39281706f5e4', '?u=*'],
  ['?u=Xy9Q-w3Zr8_Lm2kPa-8Bc7De', '?u=*'],
  ['?t=gQwErTyUiOpAsDfGhJ', '?t=*'],
  ['?lang=en;token=sesame', '?lang=*'],
  ['/Xy9Qw3Zr8L-m2kP_a8Bc7De6Fg5/all', '/*/all'],
  ['?0b9c1c1e-7a52-4c55-9f0e-3d2f6a8b7c41', '?*'],
  ['?feed=https%3A%2F%2Fb.invalid%2F%3Fkey%3Dsesame', '?feed=*'],
  ['/9f8e7d6c5b4a39281706f5e4d3c2b1a0.xml', '/*.xml'],
])('masks the key in %s', (written, shown) => {
  const masked = maskedAddress(`https://me:pw@a.invalid/rss${written}`);
  expect(masked.replace(/hidden-\w{4}/, '*')).toBe(`https://a.invalid/rss${shown}`);
});

it.each([
  '?section=world&id=1234567',
  '?q=harbour+2030&hl=en-GB',
  '?channel_id=UCx1Y2z3A4b5C6d7E8f9G0hI',
  '?feed=HarbourWorldNews_TopStories&regions=EU-US-UK-CA-AU-NZ;sort=new',
  '/Portal_Current_Events_March_2030',
  '?keywords=ferry&author=lee',
  '/2030/01/harbour-reopens-after-7-days-of-repairs',
])('leaves %s, which tells one feed from another', (rest) => {
  expect(maskedAddress(`https://a.invalid/rss${rest}`)).toBe(`https://a.invalid/rss${rest}`);
});

it('gives a mask that is known for one, and stays as it is', () => {
  fc.assert(
    fc.property(fc.string({ minLength: 1 }), (key) => {
      const whole = `https://a.invalid/rss?token=${encodeURIComponent(key)}`;
      const masked = maskedAddress(whole);
      expect([isMasked(whole), isMasked(masked), maskedAddress(masked)]).toEqual([false, true, masked]);
    }),
  );
});

it('shows neither the login nor the query of a mistyped address', () => {
  expect(mistypedAddress('htps://me:pw@a.invalid/rss?key=sesame')).toBe('a.invalid/rss?…');
});
