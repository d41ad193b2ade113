import {
  Corpus,
  gainsOf,
  type References,
  ranksOf,
  runTrials,
  scoreSystems,
  scoresOf,
  type Task,
  type Trial,
} from '../../../libs/lab/summary-trials/index.ts';
import { createMethod, needsEncoder } from '../../../libs/lab/thesis/index.ts';
import { openWordVectors } from '../../../libs/lab/word-vectors/index.ts';
import { createTranslator } from '../../../libs/models/translators/index.ts';
import { coverage } from '../../../libs/news/summaries/index.ts';
import { Failure, UsageError } from '../../../libs/platform/errors/index.ts';
import { renderSummaryScores } from '../render/summary-scores.ts';
import type { Session } from '../session.ts';
import { fillCorpus, readReferences, readSystemSummaries } from './inputs.ts';
import { type EvalOptions, type Plan, planOf } from './plan.ts';

export async function evaluateSummaries(
  session: Session,
  files: string[],
  options: EvalOptions,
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
  const trials = [
    ...(files.length > 0 ? await tryMethods(session, files, plan, references, tasks) : []),
    ...scoreSystems(summaries, references, tasks),
  ];
  if (trials.length === 0) throw new Failure('nothing to score: no story and language matches a reference');

  const { metric } = plan;
  const scores = scoresOf(trials);
  const results = { metric, scores, ranks: ranksOf(scores, metric), gains: gainsOf(trials, metric) };
  if (!session.json) return session.printText(renderSummaryScores(results));
  const rows = [
    ...scores.map((score) => ({ type: 'score', ...score })),
    ...results.ranks.map((rank) => ({ type: 'rank', metric, ...rank })),
    ...results.gains.map((gain) => ({ type: 'gain', metric, ...gain })),
  ];
  for (const row of rows) await session.print(row, () => '');
}

async function tryMethods(
  session: Session,
  files: string[],
  plan: Plan,
  references: References,
  wanted: Task[],
) {
  const { setups, words } = plan;
  const { log } = session.telemetry;
  const corpus = openCorpus(session, plan);
  await fillCorpus(session, files, corpus);
  const tasks = wanted.filter((task) => corpus.has(task));
  if (tasks.length < wanted.length) {
    log.warn(
      `${wanted.length - tasks.length} of ${wanted.length} summaries to make have no article in their language`,
    );
  }

  const isMultilingual = setups.some(({ foreign }) => foreign > 0);
  const needsModel = [...plan.methods.values()].some(
    (settings) => needsEncoder(settings) || (settings.method === 'coverage' && isMultilingual),
  );
  const encoder = needsModel ? await session.openEncoder() : undefined;
  const wordVectors = openWordVectors(
    session.settings,
    () => encoder,
    (message) => log.warn(message),
  );
  const methods = new Map(
    [...plan.methods].map(([name, settings]) => [name, createMethod(settings, wordVectors) ?? coverage]),
  );

  const trials: Trial[] = [];
  const encode = encoder && ((texts: string[]) => encoder.encode(texts));
  for await (const trial of runTrials({ corpus, references, tasks, setups, methods, words, encode })) {
    session.signal.throwIfAborted();
    trials.push(trial);
    session.progress(`summary ${trials.length} of ${tasks.length * setups.length * methods.size}`);
  }
  return trials;
}

function openCorpus({ settings, signal }: Session, { setups, foreign }: Plan): Corpus {
  const translator = createTranslator(settings);
  const translated = setups.find((setup) => setup.translated);
  if (translated && !translator)
    throw new UsageError(`the set-up ${translated.name} needs the setting translator`);
  return new Corpus(
    foreign,
    translator && ((texts, from, to) => translator.translate(texts, from, to, signal)),
  );
}
