import { describe, expect, it } from 'vitest';
import { packVector } from '../../events/index.ts';
import { shippedModel } from '../../news/stories/fixtures/desk.ts';
import { article, madeUpNews, REPORTS } from '../../news/stories/fixtures/news.ts';
import { hashOf } from '../../news/stories/hash.ts';
import {
  group,
  type LabelledArticle,
  modelOf,
  seededRandom,
  storyParametersSchema,
} from '../../news/stories/index.ts';
import { scoreGrouping } from '../story-trials/index.ts';
import { fitStories } from './fit.ts';
import { labelByModel } from './models.ts';

const ENCODER = 'another';
const goOn = async () => {};

/** Each event's last report is in a language that shares no word with the others, and whose vectors are shifted. */
function stream(seed: string, events: number): LabelledArticle[] {
  return madeUpNews(seed, events).map(({ id, title, story }) => {
    const lang = id.endsWith('2') ? 'el' : 'en';
    const [shared, own] = [seededRandom(hashOf(story)), seededRandom(hashOf(id))];
    const vector = Float32Array.from(
      { length: 48 },
      () => shared() + own() * 0.4 + (lang === 'el' ? -0.4 : 0),
    );
    const foreign = title.replace(/[a-z]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 848));
    return {
      article: article(id, lang === 'el' ? foreign : title, 0, { lang }),
      vectors: { encoder: ENCODER, lead: packVector(vector) },
      label: story,
    };
  });
}

describe('calibration', () => {
  it("learns another encoder's space from one stream, and holds on the next", async () => {
    const stories = storyParametersSchema.parse(await fitStories([stream('a', 60)], ENCODER, goOn));
    const unseen = stream('b', 30);
    const found = await group(unseen, modelOf({ encoder: ENCODER, stories }));
    const { bCubed, acrossLanguages } = scoreGrouping(
      unseen.map(({ article: { id, lang }, label }) => ({ lang, label: label!, story: found.get(id)! })),
    );
    expect(bCubed.f1).toBeGreaterThan(0.95);
    expect(acrossLanguages.f1).toBeGreaterThan(0.9);
  });

  it('refuses a handful of articles', async () => {
    await expect(fitStories([stream('a', 2)], ENCODER, goOn)).rejects.toThrow(/too few articles/);
  });

  it('borrows labels only where the model is confident', async () => {
    const articles = REPORTS.ferry.map((title, n) => ({ article: article(`${n}`, title) }));
    const judge = ({ probe }: any) => (probe.sketches[0].articleId === '1' ? 0.9 : 0.5);
    const labels = await labelByModel(articles, { ...shippedModel, judge });
    expect([...labels.keys()]).toEqual(['0', '1']);
  });
});
