import { expect, it } from 'vitest';
import { describeWithApertium } from '../../../../test/support/apertium.ts';
import { translatorWith } from '../../../../test/support/translator.ts';
import { Untranslatable } from '../index.ts';

describeWithApertium('Apertium APY', (server) => {
  const translate = (text: string, from = 'es') =>
    translatorWith({ type: 'apertium', url: server.url, timeout: '100s' }).translator.translate({
      text,
      from,
      to: 'en',
    });

  it('translates, with no marks on the names that it does not know', async () => {
    const texts = ['El barco llegó a Vesna.', 'Los niños comen pan.'];
    expect([await translate(texts[0]!), await translate(texts[1]!)]).toEqual([
      expect.stringMatching(/^The (ship|boat) arrived to Vesna\.$/),
      expect.stringMatching(/^The (boys|children) eat bread\.$/),
    ]);
  });

  it('takes signs that mean something in HTML, a form or its own pipeline as text', async () => {
    const translation = await translate('pan & agua <vino> 5 + 3 [casa] 10% $4');
    expect(translation).toMatch(/^Bread & waters? <\w+> 5 \+ 3 \[house\] 10% \$4$/i);
  });

  it('tells a pair that it lacks from a failure', async () => {
    const attempt = translate('Bonjour', 'fr');
    await expect(attempt).rejects.toBeInstanceOf(Untranslatable);
    await expect(attempt).rejects.toThrow('from fr to en: That pair is not installed');
  });
});
