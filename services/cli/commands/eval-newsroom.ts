import { type Judgement, judgeStory, tally } from '../../../libs/lab/newsroom/index.ts';
import { Comparer } from '../../../libs/news/claims/index.ts';
import { forTerminal } from '../../../libs/platform/telemetry/index.ts';
import { loadParameters } from '../../monitor/index.ts';
import { storiesOf } from '../groups.ts';
import { readNewsroom } from '../labelled.ts';
import { table } from '../render/table.ts';
import type { Session } from '../session.ts';

/** Tells each labelled story as `compare --all` does, and holds that against its labels. */
export async function evalNewsroom(session: Session, folder: string, options: { mistakes?: true }) {
  const { settings, reader } = session;
  const labelled = new Map((await readNewsroom(session, folder)).map((one) => [one.label.story, one]));
  const groups = new Map(
    Array.from(labelled, ([id, { articles }]) => [id, new Map(articles.map((one) => [one.id, one]))]),
  );
  const comparer = new Comparer({
    parameters: loadParameters(settings).claims,
    readers: settings.languages,
    words: settings.comparisonWords,
    mostQuotes: Infinity,
  });
  const judgements: (Judgement & { story: string })[] = [];
  for await (const story of storiesOf(session, groups, { comparer })) {
    const labels = labelled.get(story.id);
    for (const one of labels ? judgeStory(story, labels, reader) : [])
      judgements.push({ ...one, story: story.id });
  }

  const rows = tally(judgements);
  for (const { measure } of options.mistakes ? rows : []) {
    for (const { story, what } of judgements.filter((one) => one.measure === measure && !one.isRight)) {
      const render = () => [story, measure, what].map((cell) => forTerminal(cell)).join('\t');
      await session.print({ type: 'mistake', story, measure, what }, render);
    }
  }
  if (session.json) for (const row of rows) await session.print({ type: 'newsroom', ...row }, () => '');
  await session.printText(
    table([
      ['measure', 'share', 'right', 'judged'],
      ...rows.map(({ measure, share, right, judged }) => [
        measure,
        share.toFixed(3),
        `${right}`,
        `${judged}`,
      ]),
    ]),
  );
}
