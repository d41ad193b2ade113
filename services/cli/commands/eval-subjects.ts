import { withVectors } from '../../../libs/lab/story-trials/index.ts';
import { trySubjects } from '../../../libs/lab/subject-trials/index.ts';
import { Names } from '../../../libs/news/subjects/index.ts';
import { counted } from '../../../libs/platform/display/index.ts';
import { loadParameters } from '../../monitor/index.ts';
import { readSubjects } from '../labelled.ts';
import { table } from '../render/table.ts';
import type { Session } from '../session.ts';

export async function evalSubjects(
  session: Session,
  path: string,
  options: { labels?: string; table: boolean; byWords?: boolean },
) {
  const { settings, pause } = session;
  const { articles, labels } = await readSubjects(session, path, options.labels);
  const encoded = await withVectors(await session.openFittedEncoder(), articles, pause);
  const scores = await trySubjects(encoded, labels, {
    parameters: loadParameters(settings),
    names: options.table ? new Names() : new Names([], []),
    byMeaning: !options.byWords,
    closeAfter: settings.stories.closeAfter,
    pause,
  });
  const cells = (...values: (number | undefined)[]) => values.map((value) => value?.toFixed(3) ?? '-');
  await session.print({ articles: articles.length, labelled: labels.size, ...scores }, () => {
    const rows = [
      ['', 'right', 'recall'],
      ['topic', ...cells(scores.topic), ''],
      ['routine', ...cells(scores.routinePrecision, scores.routineRecall)],
      ['countries', ...cells(scores.countryPrecision, scores.countryRecall)],
      ['names', ...cells(scores.namePrecision, scores.nameRecall)],
    ];
    return `${counted(articles.length, 'article')}, ${labels.size.toLocaleString('en')} labelled\n\n${table(rows)}`;
  });
}
