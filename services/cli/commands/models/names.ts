import { primaryTag } from '../../../../libs/language/tags/index.ts';
import { MODELS, type Model } from '../../../../libs/models/encoder/index.ts';
import { isPair, pairsBetween } from '../../../../libs/models/translators/index.ts';
import { UsageError } from '../../../../libs/platform/errors/index.ts';

export interface Named {
  encoders: Model[];
  /** For each model that is meant, the names that it may have, the best first. */
  pairs: string[][];
}

/** An encoder, a pair such as `es-en`, or a language, which stands for the models between it and these readers. */
export function modelsNamed(names: readonly string[], readers: readonly string[]): Named {
  const named: Named = { encoders: [], pairs: [] };
  for (const name of names.flatMap((list) => list.toLowerCase().split(',')).filter(Boolean)) {
    const encoder = MODELS.find((model) => model.name.toLowerCase() === name);
    const lang = /^\p{L}+$/u.test(name) ? primaryTag(name) : undefined;
    if (encoder) named.encoders.push(encoder);
    else if (isPair(name) && name.split('-').includes('en')) named.pairs.push([name]);
    else if (lang) {
      const scripts = lang === 'zh' ? [lang, 'zh_hant'] : [lang];
      named.pairs.push(
        ...scripts.flatMap((from) => readers.flatMap((to) => (to === lang ? [] : pairsBetween(from, to)))),
      );
    } else
      throw new UsageError(
        `no model is named ${JSON.stringify(name)}: expected a language such as es, a pair with English such as es-en, or a name from \`models list\``,
      );
  }
  return named;
}
