import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { countWords, isStopWord, splitSentences, stem, tidy, toAscii, words } from './index.ts';

describe('splitSentences', () => {
  it.each([
    ['titles and initials', 'en', ['Gov. A. B. Cee met the U.S. Navy on Nov. 5.', 'Nothing came of it.']],
    ['a sentence that ends in initials', 'en', ['It sailed to the U.S.', 'The crew stayed.']],
    ['offices and firms', 'en', ['Atty. Gen. Pike sued Halden Corp. Chief Executive Roe.', 'She left.']],
    [
      'a firm or a state at the end',
      'en',
      ['It was sold to Halden Inc.', 'The plant is in Orsa, Calif.', 'It shut.'],
    ],
    ['words that are also states', 'en', ['He fell ill.', 'Roe took over.']],
    [
      'spaced abbreviations',
      'de',
      ['Geplant sind u. a. Dächer, z. B. Glas, d. h. Licht i. d. R. Tag und Nacht.', 'Gut.'],
    ],
    ['spaced ones in Russian', 'ru', ['Приехал и. о. Иванова, т. е. Петров.', 'Он молчал.']],
    ['closing quotes', 'en', ['"Is it over?" she asked.', '"It is."', 'It cost 3.5 million.']],
    ['French guillemets', 'fr', ['M. le maire a dit : « Nous restons. »', '« Partez ! » a-t-on répondu.']],
    ['German ordinals and quotes', 'de', ['Am 3. Oktober hieß es: „Wir bleiben.“', 'Das war 2024.', 'Gut.']],
    ['Hindi initials', 'hi', ['डॉ. ए. के. ने कहा कि पुल बंद है।', 'काम जारी है।']],
    ['Chinese quotes', 'zh', ['他说：“桥已关闭。”', '“何时开放？”', '没有人知道。']],
    ['Japanese quotations', 'ja', ['市は「橋は閉鎖した。危険だ。」と述べた。', '再開は未定だ。']],
    ['Arabic questions', 'ar', ['متى يفتح الجسر؟', 'لا أحد يعرف.']],
    ['Greek questions', 'el', ['Πότε ανοίγει;', 'Ο κ. Δήμαρχος δεν ξέρει.']],
    ['a numbered item', 'en', ['1. Close the bridge; Then wait.']],
  ])('handles %s', (_, lang, sentences) => {
    expect(splitSentences(sentences.join(lang === 'zh' || lang === 'ja' ? '' : ' '), lang)).toEqual(
      sentences,
    );
  });

  it('ends a sentence at every line break', () => {
    expect(splitSentences('Ask Mr.\nnobody\r\n\nat all', 'en')).toEqual(['Ask Mr.', 'nobody', 'at all']);
  });

  it('loses and changes nothing but white space', () => {
    const piece = fc.constantFrom(...'. ! 。 「 」 " » Mr A a 3 ก ; …'.split(' '), ' ', '\n', '😀');
    const lang = fc.constantFrom('en', 'de', 'ja', 'th', 'el');
    fc.assert(
      fc.property(fc.string({ unit: piece, maxLength: 200, size: 'max' }), lang, (text, tag) => {
        const sentences = splitSentences(text, tag);
        expect(sentences.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
        for (const sentence of sentences) expect(text).toContain(sentence);
      }),
    );
  });
});

describe('words', () => {
  it('keeps numbers whole and parts elisions', () => {
    expect(words("L'île compte 1,250 habitants.", 'fr')).toEqual([
      'l',
      'île',
      'compte',
      '1,250',
      'habitants',
    ]);
  });

  it('lowers Turkish capitals by Turkish rules', () => {
    expect(words('İZMİR IRMAK', 'tr')).toEqual(['izmir', 'ırmak']);
  });

  it('finds words in scripts without spaces', () => {
    expect(words('政府关闭机场，NASA确认', 'zh')).toEqual(['政府', '关闭', '机场', 'nasa', '确认']);
    expect(countWords('政府关闭机场。', 'zh')).toBe(3);
    expect(countWords('รัฐบาลปิดสะพาน', 'th')).toBe(3);
    expect(countWords("The well-known bridge isn't open.", 'en')).toBe(5);
  });

  it('stems by Snowball, else by prefix', () => {
    expect([stem('flooding', 'en'), stem('inondations', 'fr')]).toEqual(['flood', 'inond']);
    expect([stem('mafuriko', 'sw'), stem('1234567', 'sw')]).toEqual(['mafuri', '1234567']);
  });

  it('knows stop words, and that "fire" is none', () => {
    expect([isStopWord('the', 'en'), isStopWord('les', 'fr')]).toEqual([true, true]);
    expect([isStopWord('fire', 'en'), isStopWord('the', 'constructor')]).toEqual([false, false]);
  });
});

it('tidies white space and composes accents', () => {
  expect(tidy(' cafe\u0301 \t au\u00a0lait \r\n\r\n next ')).toBe('café au lait\nnext');
});

it('spells a name alike across scripts', () => {
  expect(toAscii('Берлин')).toBe(toAscii('Berlín'));
});
