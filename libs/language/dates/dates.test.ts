import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { type DateOptions, parseDate } from './index.ts';

function iso(text: string | number, options?: DateOptions): string | undefined {
  const { time } = parseDate(text, options);
  return time === undefined ? undefined : new Date(time).toISOString().replace('.000', '');
}

describe('parseDate', () => {
  it.each([
    '2024-10-29T14:05:00Z',
    '2024-10-29 14:05',
    '2024-10-29t14:05:00z',
    '2024-10-29T15:05:00+01:00',
    '2024-10-29T09:05:00.000000-0500',
    '2024-10-29 19:35:00 +5:30',
    '2024-10-29 16:05:00+02',
    '2024-10-29T15:05:00+01:00[Europe/Paris]',
    '2024-10-29 15:05 Europe/Paris',
    '2024/10/29 14:05:00',
    '20241029T140500Z',
    '20241029140500',
    'Tue, 29 Oct 2024 14:05:00 GMT',
    'Tue, 29 Oct 24 10:05:00 EDT',
    'Tue, 29 October 2024 23:05:00+0900',
    'Tue, 29 Oct 2024 16:05:00 CEST',
    'Tue, 29 Oct 2024 17:05:00 GMT+3',
    'Fri, 29 Oct 2024 14:05:00 -0000',
    'Tuesday, 29-Oct-24 14:05:00 UTC',
    'Tue Oct 29 14:05:00 +0000 2024',
    'Tue Oct 29 07:05:00 PDT 2024',
    'Tue Oct 29 2024 15:05:00 GMT+0100 (Central European Standard Time)',
    'October 29th, 2024 at 2:05 p.m.',
    'Oct. 29, 2024, 10:05 AM ET',
    'Oct 29, 2024 10:05 a.m. E.T.',
    'Oct 29, 2024 9:05 a.m. E.S.T.',
    'Oct 29, 2024 09:05 hrs EST',
    'Oct 29, 2024 10:05 AM Eastern Time',
    'Oct 29, 2024 10:05 hrs US Eastern Time',
    'Oct 29, 2024 7:05 AM (Pacific)',
    'Oct 29, 2024 9:05 AM Eastern Standard Time',
    'Oct 29, 2024 10:05 US/Eastern',
    '10:05 AM, October 29, 2024 EDT',
    '10:05 AM Eastern Daylight Time, October 29, 2024',
    '29 Oct 2024 22:05 China Standard Time',
    '30 Oct 2024 00:05 Australian Eastern Standard Time',
    '29 Oct 2024 15:05 Central European Time',
    '29 Oct 2024 10:05 New York time',
    '29 Oct 2024 14:05 Coordinated Universal Time',
    '29 Oct 2024 14:05 local time',
    '14:05 TUE OCT 29 2024',
    '29.10.2024, 16:05 Uhr MESZ',
    '29.10.2024, 16:05 Uhr (GMT+2)',
    '29 octobre 2024 15:05 heures +0100',
    'Tue, 10/29/2024 - 14:05',
    '14:05 - 29 Oct 2024',
    '29/10/2024 14:05',
    '29.10.2024, 14.05 Uhr',
    'Di, 29 Okt 2024 15:05:00 MEZ',
    'mar., 29 oct. 2024 15h05 CET',
    'mar, 29 ott 2024 14:05:00 +0000',
    'Ter, 29 Out 2024 11:05:00 -0300',
    'martes, 29 de octubre de 2024 14:05',
    '29 октября 2024 г., 17:05 МСК',
    'Sal, 29 Eki 2024 17:05:00 +0300',
    'الثلاثاء، ٢٩ أكتوبر ٢٠٢٤ ٠٢:٠٥ م',
    '29 تشرين الأول 2024 14:05',
    '29 באוקטובר 2024 14:05',
    '२९ अक्तूबर २०२४ 19:35 IST',
    '২৯ অক্টোবর ২০২৪ ১৪:০৫',
    '29 ต.ค. 2567 14:05',
    '２０２４年１０月２９日(火) 午後2時05分',
    '周二, 29 10月 2024 22:05:00 +0800',
    '2024. 10. 29. 오후 2:05',
    'Thứ 3, 29 tháng 10 2024 21:05 +07',
    1_730_210_700,
    '1730210700000',
    '1730210700000000',
    '45594.586805556',
  ])('reads %s', (text) => {
    expect(iso(text)).toBe('2024-10-29T14:05:00Z');
  });

  it.each(['2024-10-29', '2024-10-29Z', '29 Oct 2024', '29-Oct-24', '20241029', '2024-10-29T12:00 am'])(
    'reads %s as midnight in UTC',
    (text) => expect(iso(text)).toBe('2024-10-29T00:00:00Z'),
  );

  it('reads a zone after a date alone', () => {
    expect(iso('2024-10-29+02:00')).toBe('2024-10-28T22:00:00Z');
    expect(iso('2024-10-29-05:00')).toBe('2024-10-29T05:00:00Z');
  });

  it('does not take a weekday for March', () => {
    expect(iso('mar, 10 dic 2024')).toBe('2024-12-10T00:00:00Z');
    expect(iso('mar, 12 mar 2024')).toBe('2024-03-12T00:00:00Z');
  });

  it('reports 01/02/2024 as ambiguous, unless told the order', () => {
    expect(parseDate('01/02/2024')).toMatchObject({ ambiguous: true });
    expect(iso('01/02/2024', { order: 'day-first' })).toBe('2024-02-01T00:00:00Z');
    expect(iso('01/02/2024', { order: 'month-first' })).toBe('2024-01-02T00:00:00Z');
    expect(iso('02/02/2024')).toBe('2024-02-02T00:00:00Z');
    expect(iso('01.02.2024')).toBe('2024-02-01T00:00:00Z');
  });

  it('says which order a date proves', () => {
    expect(parseDate('13/02/2024')).toMatchObject({ order: 'day-first' });
    expect(parseDate('2/13/24')).toMatchObject({ order: 'month-first' });
  });

  it('lets the language settle a name with two meanings', () => {
    expect(iso('5 listopada 2024')).toBeUndefined();
    expect(iso('5 listopada 2024', { lang: 'pl-PL' })).toBe('2024-11-05T00:00:00Z');
    expect(iso('5 listopada 2024', { lang: 'hr' })).toBe('2024-10-05T00:00:00Z');
    expect(iso('2024-10-29 08:00 CST', { lang: 'zh' })).toBe('2024-10-29T00:00:00Z');
    expect(iso('2024-10-29 08:00 CST')).toBe('2024-10-29T14:00:00Z');
  });

  it.each([
    '',
    'yesterday',
    '2 hours ago',
    '2024',
    '0',
    '2024-02-30',
    '2024-13-01',
    '2024-10-29 25:00',
    '2024-10-29 14:05 XYZT',
    '2024-10-29 14:05 hrs XYZT',
    '2024-10-29 14:05 Middle Earth Time',
    '2024-10-29 14:05 +9900',
    '0001-01-01T00:00:00Z',
    '0000-00-00 00:00:00',
    '5 jui 2024',
  ])('finds no date in "%s"', (text) => {
    expect(parseDate(text)).toEqual({ problem: expect.stringContaining('not a date'), ambiguous: false });
  });

  it("ignores the machine's time zone", () => {
    vi.stubEnv('TZ', 'Asia/Kathmandu');
    const read = iso('29 Oct 2024 14:05');
    vi.unstubAllEnvs();
    expect(read).toBe('2024-10-29T14:05:00Z');
  });

  it('reads back what Intl writes in many languages', () => {
    const locales =
      'en en-GB fr de es pt it nl sv da fi pl cs hu ro tr el ru uk bg ar-EG ar-SY he hi bn ur id sw vi th zh ja ko';
    const date = fc.date({ min: new Date('1990'), max: new Date('2060'), noInvalidDate: true });
    for (const lang of locales.split(' ')) {
      const format = new Intl.DateTimeFormat(lang, {
        dateStyle: 'full',
        timeStyle: 'short',
        timeZone: 'UTC',
      });
      fc.assert(
        fc.property(date, (time) => {
          const text = format.format(time);
          expect(parseDate(text, { lang }).time, text).toBe(Math.floor(time.getTime() / 60_000) * 60_000);
        }),
        { numRuns: 40 },
      );
    }
  });

  it.each(['en', 'de', 'fr', 'es', 'ru'])('reads back the zones that Intl spells out in %s', (lang) => {
    const zones = [
      'America/Los_Angeles',
      'Europe/Berlin',
      'Europe/London',
      'Asia/Kolkata',
      'Australia/Sydney',
    ];
    for (const timeZone of zones) {
      const format = new Intl.DateTimeFormat(lang, { dateStyle: 'long', timeStyle: 'full', timeZone });
      for (const time of [Date.UTC(2023, 1, 20, 14, 5), Date.UTC(2023, 7, 20, 14, 5)]) {
        expect(parseDate(format.format(time), { lang }).time, format.format(time)).toBe(time);
      }
    }
  });

  it('ends damaged dates in a time or a problem', () => {
    const piece = fc.oneof(
      fc.constantFrom(...'Tue,|29|Oct|2024|14:05|:00|+0100|GMT|/|-|T|.| |月|pm|Europe/Paris|A/B'.split('|')),
      fc.string({ unit: 'binary', maxLength: 3 }),
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 14 }), (pieces) => {
        const reading = parseDate(pieces.join(''));
        expect(
          reading.time === undefined ? reading.problem : new Date(reading.time).toISOString(),
        ).toBeTruthy();
      }),
      { numRuns: 3000 },
    );
  });
});

it.each<[DateOptions, string]>([
  [{ country: 'IE' }, '11:00'],
  [{ lang: 'en-IE' }, '11:00'],
  [{ lang: 'en-US', url: 'https://courier.example.ie/rss' }, '11:00'],
  [{ lang: 'he' }, '10:00'],
  [{ country: 'IN', lang: 'en-GB' }, '06:30'],
  [{}, '06:30'],
])('reads IST as %j means it', (writer, time) => {
  expect(iso('Mon, 01 Jul 2024 12:00:00 IST', writer)).toBe(`2024-07-01T${time}:00Z`);
});

describe('a zone', () => {
  it.each([
    '2024-10-29 CET 15:05',
    'Tue Oct 29 EDT 10:05:00 2024',
    'GMT+8 2024-10-29 22:05',
    '29 Oct 2024 +0100 15:05',
    '29 Oct 2024 -0400 10:05',
    'MSK 17:05 29.10.2024',
    'Europe/Paris 2024-10-29 15:05',
    'October 29, 2024 Eastern Daylight Time 10:05',
    '北京时间2024年10月29日 22:05',
    '2024年10月29日 23時05分 日本時間',
    'TUE, 29 OCT 2024 14:05',
  ])('counts wherever it stands: %s', (date) => {
    expect(iso(date)).toBe('2024-10-29T14:05:00Z');
  });

  it.each([
    ['2024-10-29 23:05', 'Asia/Tokyo'],
    ['29 Oct 2024 10:05', 'America/New_York'],
    ['20241029173500', '+03:30'],
    ['45594.71181', 'UTC+3'],
    ['2024-10-29T14:05Z', 'Asia/Tokyo'],
    ['2024-10-29 15:05 CET', 'Asia/Tokyo'],
    ['20241029T140500Z', 'Asia/Tokyo'],
    ['1730210700', 'Asia/Tokyo'],
  ])("is the writer's only where the date has none: %s in %s", (date, timeZone) => {
    expect(iso(date, { timeZone })).toBe('2024-10-29T14:05:00Z');
  });
});

describe('other calendars', () => {
  it.each([
    ['1405/08/15', 'fa'],
    ['1405-08-15', undefined],
    ['۱۴۰۵/۰۸/۱۵', 'fa'],
    ['جمعه ۱۵ آبان ۱۴۰۵', 'fa'],
    ['۱۵ عقرب ۱۴۰۵', 'fa-AF'],
    ['15 Aban 1405', 'en'],
    ['26 جمادى الأولى 1448 هـ', 'ar'],
    ['1448/05/26', 'ar'],
    ['26/05/1448', undefined],
    ['26 בחשוון 5787', 'he'],
    ['令和8年11月6日', 'ja'],
    ['R8.11.6', 'ja'],
    ['民國115年11月6日', 'zh-TW'],
    ['115/11/06', 'zh-TW'],
    ['6 พ.ย. 69', 'th'],
  ])('reads %s', (date, lang) => {
    expect(iso(date, { lang })).toBe('2026-11-06T00:00:00Z');
  });

  it('keeps the time and the zone, and refuses a day that the calendar lacks', () => {
    expect(iso('1405/08/15 14:30:00 +0330')).toBe('2026-11-06T11:00:00Z');
    expect(iso('1405/08/31')).toBeUndefined();
  });

  it.each(['persian', 'islamic-umalqura', 'hebrew'])('reads what Intl writes in the %s one', (calendar) => {
    const locale = { persian: 'fa', hebrew: 'en' }[calendar] ?? 'ar';
    const format = new Intl.DateTimeFormat(locale, { calendar, dateStyle: 'long', timeZone: 'UTC' });
    fc.assert(
      fc.property(fc.integer({ min: 19_000, max: 21_000 }), (days) => {
        expect(parseDate(format.format(days * 86_400_000)).time).toBe(days * 86_400_000);
      }),
    );
  });
});
