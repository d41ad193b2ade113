import { expect, it } from 'vitest';
import { topics } from '../../../libs/events/index.ts';
import { withoutSecrets } from './secrets.ts';

it('masks a record of the feed list that was set aside, and leaves an article as it is', () => {
  const value = JSON.stringify({ url: 'https://me:sesame@a.invalid/rss?token=barley' });
  const shown = (stage: string) =>
    withoutSecrets(topics.deadLetters, { key: null, value: { stage, value } }).value;
  expect(shown('ingest')).toMatchObject({
    value: expect.stringMatching(/"https:..a.invalid.rss.token=hidden-/),
  });
  expect(shown('embed')).toMatchObject({ value });
});
