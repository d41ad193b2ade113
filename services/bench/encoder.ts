import { openBareProducts, openEncoder } from '../../libs/models/encoder/index.ts';
import { leadOf } from '../../libs/news/articles/index.ts';
import { Failure } from '../../libs/platform/errors/index.ts';
import { dot } from '../../libs/vectors/dense/index.ts';
import { costOf, quantile, type Rows } from './measure.ts';
import type { Rig } from './rig.ts';

const TURN = 32;

/** The built-in encoder on one thread, in turns with nothing but its matrix products on the same token counts. */
export async function* encoder({ settings, articles, rows, signal, checkEncoder, encoder: open }: Rig): Rows {
  if (settings.encoder.server) throw new Failure('this pass measures the built-in encoder, not a server');
  settings.encoder = { threads: 1 };
  await checkEncoder();
  yield { what: 'opening it', ...(await costOf(async () => (await openEncoder(settings)).close())) };

  const [opened, products] = [await open(), await openBareProducts(settings)];
  const texts = [...new Set(articles.map(({ title = '', text = '' }) => leadOf({ title, text })))];
  const tokens = texts.reduce((sum, text) => sum + products.tokensIn(text), 0);
  const spent = { 'the encoder': 0, 'its bare products': 0 };
  while (texts.length > 0 && !signal.aborted) {
    const turn = texts.splice(0, TURN);
    const lengths = turn.map(products.tokensIn);
    spent['the encoder'] += (await costOf(() => opened.encode(turn))).cpuSeconds;
    spent['its bare products'] += (await costOf(() => products.run(lengths))).cpuSeconds;
  }
  for (const [what, seconds] of Object.entries(spent)) {
    yield { what, microsecondsAToken: (1e6 * seconds) / tokens, articlesASecond: articles.length / seconds };
  }

  const cosines = [];
  for (const { text, vector } of rows.map(({ fields }) => fields)) {
    if (Array.isArray(vector))
      cosines.push(...(await opened.encode([`${text}`])).map((own) => dot(own, Float32Array.from(vector))));
  }
  const [medianCosine, leastCosine] = [quantile(cosines, 0.5), quantile(cosines, 0)];
  if (cosines.length > 0) yield { what: "against the rows' vectors", medianCosine, leastCosine };
}
