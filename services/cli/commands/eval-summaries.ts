import type { RougeMetric } from '../../../libs/lab/rouge/index.ts';
import {
  Corpus,
  entrantKey,
  type Gain,
  gainsOf,
  type Plan,
  type PlanOptions,
  planOf,
  type Rank,
  ranksOf,
  type Score,
  scoreSystems,
  scoresOf,
  tryMethods,
} from '../../../libs/lab/summary-trials/index.ts';
import { openTranslator } from '../../../libs/models/translators/index.ts';
import { Failure, UsageError } from '../../../libs/platform/errors/index.ts';
import { forTerminal } from '../../../libs/platform/telemetry/index.ts';
import { fillCorpus, readReferences, readSystemSummaries } from '../labelled.ts';
import { bold } from '../render/style.ts';
import { table } from '../render/table.ts';
import type { Session } from '../session.ts';

export async function evalSummaries(
  session: Session,
  files: string[],
  options: PlanOptions & { references: string; systems?: string },
): Promise<void> {
  const plan = planOf(options, session.settings);
  if (files.length === 0 && !options.systems)
    throw new UsageError('name a file of articles, or give --systems');
  const references = await readReferences(session, options.references);
  const tasks = references.tasks.filter(({ lang }) => plan.languages?.includes(lang) ?? true);
  const lacking = plan.languages?.find((lang) => !tasks.some((task) => task.lang === lang));
  if (lacking || tasks.length === 0) {
    throw new Failure(`${options.references} has no reference summary${lacking ? ` in ${lacking}` : ''}`);
  }

  const summaries = options.systems ? await readSystemSummaries(session, options.systems) : [];
  let tried: ReturnType<typeof scoreSystems> = [];
  if (files.length > 0) {
    const { settings, telemetry, pause } = session;
    const corpus = openCorpus(session, plan);
    await fillCorpus(session, files, corpus);
    const surroundings = { settings, openEncoder: () => session.openEncoder(), log: telemetry.log, pause };
    tried = await tryMethods(plan, { corpus, references, tasks }, surroundings);
  }
  const trials = [...tried, ...scoreSystems(summaries, references, tasks)];
  if (trials.length === 0) throw new Failure('nothing to score: no story and language matches a reference');

  const { metric } = plan;
  const scores = scoresOf(trials);
  const results = { metric, scores, ranks: ranksOf(scores, metric), gains: gainsOf(trials, metric) };
  if (!session.json) {
    const gains = results.gains.length > 0 ? `\n\n${renderGains(results)}` : '';
    return session.printText(renderRanking(results) + gains);
  }
  const rows = [
    ...scores.map((score) => ({ type: 'score', ...score })),
    ...results.ranks.map((rank) => ({ type: 'rank', metric, ...rank })),
    ...results.gains.map((gain) => ({ type: 'gain', metric, ...gain })),
  ];
  for (const row of rows) await session.print(row, () => '');
}

function openCorpus(session: Session, { setups, foreign }: Plan): Corpus {
  const { settings, signal, telemetry } = session;
  const translated = setups.find((setup) => setup.translated);
  if (!translated) return new Corpus(foreign);
  // What is measured is translation as it comes, so none is held back.
  const translator = openTranslator(settings.translator, {
    check: async () => undefined,
    log: telemetry.log,
    mayDownload: false,
  });
  if (!translator)
    throw new UsageError(`the set-up ${translated.name} needs a translator: see docs/translation.md`);
  session.own(translator);
  const translate = async (text: string, from: string, to: string) =>
    /\p{L}/u.test(text) ? translator.translate({ text, from, to }, { signal }) : text;
  return new Corpus(foreign, (texts, from, to) =>
    Promise.all(texts.map((text) => translate(text, from, to))),
  );
}

interface SummaryScores {
  metric: RougeMetric;
  scores: readonly Score[];
  ranks: readonly Rank[];
  gains: readonly Gain[];
}

const figure = (value: number | null | undefined) => value?.toFixed(4) ?? '-';

function renderRanking({ metric, scores, ranks }: SummaryScores): string {
  const shown = scores.filter((score) => score.metric === metric);
  const languages = [...new Set(shown.map(({ lang }) => lang))].sort();
  const rows = ranks.map((rank) => {
    const own = shown.filter((score) => entrantKey(score) === entrantKey(rank));
    const recalls = languages.map((lang) => own.find((score) => score.lang === lang)?.recall);
    // A mean over fewer languages could not be compared with the others.
    const isComplete = own.length === languages.length;
    const mean = isComplete ? own.reduce((sum, { recall }) => sum + recall, 0) / own.length : undefined;
    return [forTerminal(rank.method), rank.setup ?? '-', ...[...recalls, mean].map(figure), `${rank.points}`];
  });
  return `${bold(`${metric} recall`)}\n${table([['method', 'set-up', ...languages, 'mean', 'Borda'], ...rows])}`;
}

function renderGains({ gains }: SummaryScores): string {
  const rows = gains.map(({ method, setup, against, gain, standardError }) => [
    method,
    `${setup} against ${against}`,
    (gain < 0 ? '' : '+') + figure(gain),
    figure(standardError),
  ]);
  return `${bold('What foreign articles add')}\n${table([['method', 'set-ups', 'gain', 'standard error'], ...rows])}`;
}
