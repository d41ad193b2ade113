import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { detectLanguage } from './index.ts';

describe('detectLanguage', () => {
  it.each([
    ['en', 'Storm closes harbour as ferries stay in port'],
    ['fr', 'La tempête ferme le port, les ferries restent à quai'],
    ['es', 'El temporal obliga a cerrar el puerto y deja los barcos amarrados'],
    ['pt', 'Tempestade fecha o porto e os navios não podem sair'],
    ['de', 'Sturm legt den Hafen lahm, Fähren fallen aus'],
    ['ru', 'Из-за шторма порт закрыт, паромы не выходят в море'],
    ['uk', 'Через шторм порт зачинено, пороми не виходять у море'],
    ['ar', 'عاصفة تغلق الميناء وتوقف رحلات العبارات'],
    ['hi', 'तूफान के कारण बंदरगाह बंद, नौकाएं रुकी रहीं'],
    ['zh', '风暴导致港口关闭，渡轮全部停航'],
    ['ja', '嵐で港が閉鎖され、フェリーは欠航した'],
    ['ko', '폭풍으로 항구가 폐쇄되고 여객선 운항이 중단됐다'],
    ['id', 'Pelabuhan ditutup karena badai dan kapal tidak bisa berangkat'],
    ['ms', 'Pelabuhan ditutup kerana ribut dan feri tidak dapat berlepas semalam'],
  ])('knows a headline in %s', async (lang, text) => {
    expect(await detectLanguage(text)).toBe(lang);
  });

  it.each([
    [
      'sw',
      'Serikali imefunga bandari kwa sababu ya dhoruba kubwa na wananchi wametakiwa kubaki katika nyumba zao',
    ],
    [
      'ha',
      'Gwamnati ta rufe tashar jiragen ruwa saboda guguwa, kuma an nemi mutane da su zauna a cikin gidajensu',
    ],
  ])('knows %s, which only franc has', async (lang, text) => {
    expect(await detectLanguage(text)).toBe(lang);
  });

  it("takes the feed's language for a text without letters, and for a tie", async () => {
    expect(await detectLanguage('2-1', 'fr-CA')).toBe('fr');
    expect(await detectLanguage('2-1')).toBe('und');
    const spanishOrPortuguese = 'Ministro declara estado de alerta';
    expect(await detectLanguage(spanishOrPortuguese, 'es')).toBe('es');
    expect(await detectLanguage(spanishOrPortuguese, 'pt')).toBe('pt');
  });

  it('overrules a feed that declares the wrong language', async () => {
    expect(await detectLanguage('La tempête ferme le port, les ferries restent à quai', 'en-US')).toBe('fr');
  });

  it.each([
    ['sr-RS', 'sr', 'Hiljade ljudi bez struje zbog snega'],
    ['bs', 'bs', 'Vlada je usvojila prijedlog budžeta za sljedeću godinu'],
    ['nb-NO', 'no', 'Statsministeren beklager'],
    ['nb-NO', 'no', 'Kraftig prisfall på strøm'],
    ['nn', 'nn', 'Regjeringa vil ikkje kutte skatten i år'],
    ['gl', 'gl', 'O temporal obriga a pechar o porto da Coruña'],
    ['af', 'af', 'Storm sluit die hawe en veerbote bly in die stad'],
    ['ja-JP', 'ja', '国内最大規模 海上風力発電所完成'],
    ['zh', 'ja', '嵐で港が閉鎖され、フェリーは欠航した'],
    ['uk', 'ru', 'Из-за шторма порт закрыт, паромы не выходят в море'],
    ['sr', 'en', 'Storm closes harbour as ferries stay in port'],
  ])('believes a feed that declares %s only among close kin: %s', async (declared, lang, text) => {
    expect(await detectLanguage(text, declared)).toBe(lang);
  });

  it('is not swayed by a link', async () => {
    const link = 'https://example.org/world-news/the-storm-that-closed-the-harbour-and-what-we-know';
    expect(await detectLanguage(`${link} Шторм закрыл порт на выходные`)).toBe('ru');
  });

  it('gives a primary tag for any text and hint', async () => {
    const text = fc.string({ unit: 'binary', maxLength: 80, size: 'max' });
    await fc.assert(
      fc.asyncProperty(text, fc.string(), async (sample, hint) => {
        expect(await detectLanguage(sample, hint)).toMatch(/^[a-z]{2,3}$/);
      }),
    );
  });
});
