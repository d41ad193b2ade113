import { fingerprint } from '../../events/index.ts';
import type { Encoder } from '../../models/encoder/index.ts';
import { leadOf } from '../../news/articles/index.ts';
import {
  Appraisal,
  byWordsAlone,
  fillerEvidence,
  pairEvidence,
  quotablePositions,
  type Report,
  reportOf,
  type Sentence,
  STRAY_ODDS,
  StrayJudge,
  type SummaryParameters,
  sentencesOf,
} from '../../news/summaries/index.ts';
import { groupsOf } from '../../platform/collections/index.ts';
import { Failure } from '../../platform/errors/index.ts';
import type { Pause } from '../../platform/telemetry/index.ts';
import { type LabelledStory, lineOf } from '../newsroom/index.ts';
import { type Example, fitProbedScorer } from './probed-scorer.ts';

type Name = keyof SummaryParameters;

/** The judges that read a line's vector itself, and the penalty on the square of each dimension's weight. */
const PROBES: Partial<Record<Name, number>> = { filler: 0.3, title: 0.15, opening: 0.25 };
/** A fair title is better than a misleading one. */
const FAIR_TITLE = 0.2;
/** A line is tried after this many others. */
const TOLD = [1, 2, 3, 5];
/** A prime, so that steps of it visit every line, and seldom two neighbours in turn. */
const STRIDE = 7919;
/** With fewer examples, or fewer counter-examples, a judge's weights would be noise. */
const FEWEST_OF_A_KIND = 10;

/** A labelled story, as the summarizer would have read it. */
interface Study {
  label: LabelledStory['label'];
  reports: Report[];
  sentences: Sentence[];
  names: Map<Sentence, string | undefined>;
  knownVector(line: Sentence): Float32Array | undefined;
}

/**
 * Fits the judges of what is worth quoting, each on what those before it let through. That of titles also learns from
 * `forTitles`, which the encoder may have been tuned on: its cosines are too sure on those for the other judges.
 */
export async function fitSummaries(
  stories: readonly LabelledStory[],
  encoder: Encoder,
  pause: Pause,
  forTitles: readonly LabelledStory[] = [],
): Promise<SummaryParameters> {
  const encoded: Study[] = [];
  const all = [...stories, ...forTitles];
  for (const story of all) {
    encoded.push(await study(story, encoder));
    await pause(`encoding story ${encoded.length} of ${all.length}`);
  }
  const bare = encoded.map((one) => ({
    ...one,
    reports: one.reports.map((report) => ({ ...report, lead: undefined })),
    knownVector: () => undefined,
  }));

  const parameters = byWordsAlone();
  for (const [kind, studies] of [
    ['byWords', bare],
    ['byMeaning', encoded],
  ] as const) {
    const byMeaning = kind === 'byMeaning';
    for (const [name, examplesOf] of Object.entries(EXAMPLES) as [Name, Examples][]) {
      await pause('fitting the judges of quotes');
      const taught = name === 'title' ? studies : studies.slice(0, stories.length);
      const examples = taught.flatMap((one) => examplesOf(one, parameters, byMeaning));
      requireEnough(name, examples);
      parameters[name][kind] = fitProbedScorer(examples, byMeaning ? PROBES[name] : undefined);
    }
  }
  return parameters;
}

async function study(story: LabelledStory, encoder: Encoder): Promise<Study> {
  const articles = story.articles.toSorted((a, b) => Date.parse(a.published) - Date.parse(b.published));
  const leads = await encoder.encode(articles.map(leadOf), { purpose: 'stories' });
  const read = articles.map((article) =>
    sentencesOf(article, article.publisher ?? article.source ?? article.id),
  );
  const sentences = read.flat();
  const vectors = await encoder.encode(
    sentences.map(({ text }) => text),
    { purpose: 'facts' },
  );
  const known = new Map(sentences.map((line, at) => [line, vectors[at]]));
  return {
    label: story.label,
    reports: read.flatMap((article, at) => (article.length > 0 ? reportOf(article, leads[at]) : [])),
    sentences,
    names: new Map(sentences.map((line) => [line, lineOf(story, line)])),
    knownVector: (line) => known.get(line),
  };
}

function requireEnough(name: Name, examples: readonly Example[]): void {
  const yes = examples.filter(({ target }) => target >= 0.5).length;
  if (Math.min(yes, examples.length - yes) >= FEWEST_OF_A_KIND) return;
  throw new Failure(
    `too few labelled lines to fit "${name}": they give ${yes} examples and ${examples.length - yes} ` +
      `counter-examples, and it takes ${FEWEST_OF_A_KIND} of each. Give a hundred stories, strays and all`,
  );
}

type Examples = (study: Study, parameters: SummaryParameters, byMeaning: boolean) => Example[];

const EXAMPLES: Record<Name, Examples> = {
  sameEvent: ({ reports, label }, _, byMeaning) =>
    reports.flatMap((a, at) =>
      reports.slice(0, at).flatMap((b) => {
        const strays = [a, b].filter(({ id }) => label.strays.includes(id)).length;
        // Two strays may be on one event or on two.
        if (strays === 2 || (!byMeaning && a.lang !== b.lang)) return [];
        return { ...pairEvidence(a, b, byMeaning), target: 1 - strays };
      }),
    ),

  stray({ reports, label }, parameters) {
    const judge = new StrayJudge(reports, parameters);
    return reports.flatMap((report) => {
      const evidence = judge.evidence(report);
      return evidence ? { ...evidence, target: Number(label.strays.includes(report.id)) } : [];
    });
  },

  filler: (study) =>
    study.sentences.flatMap((line) => {
      const facts = factsOf(study, line);
      return facts
        ? { ...fillerEvidence(line, study.knownVector(line)), target: Number(facts.length === 0) }
        : [];
    }),

  title(study, parameters) {
    const { good, fair } = study.label.titles;
    const { kept, appraisal } = appraise(study, parameters);
    const targetOf = (id: string) => (good.includes(id) ? 1 : fair.includes(id) ? FAIR_TITLE : 0);
    const headlines = kept.filter(({ position }) => position === 0 && good.length > 0);
    return headlines.map((line) => ({ ...appraisal.evidence(line), target: targetOf(line.articleId) }));
  },

  opening(study, parameters) {
    const { leads } = study.label;
    const { kept, appraisal } = appraise(study, parameters);
    return (leads.length > 0 ? quotable(kept) : []).map((line) => ({
      ...appraisal.evidence(line),
      target: Number(leads.includes(study.names.get(line) ?? '')),
    }));
  },

  addition(study, parameters) {
    const { kept, appraisal } = appraise(study, parameters);
    const odds = new Map(
      kept.flatMap((line) => (line.position === 0 ? [[line, appraisal.asTitle(line)]] : [])),
    );
    const titles = [...odds].sort((a, b) => b[1] - a[1]).map(([line]) => line);
    return groupsOf(quotable(kept), ({ lang }) => lang).flatMap((lines) =>
      lines.flatMap((line) =>
        TOLD.filter((count) => count < lines.length).map((count) => {
          // As in a summary, a likely title comes first. The others are drawn by a fixed lot.
          const others = lines.filter((other) => other !== line);
          const title = count > 1 && titles.find((other) => others.includes(other));
          const start = Number.parseInt(fingerprint(line.text, `${count}`).slice(0, 6), 16);
          const drawn = others.map((_, at) => others[(start + at * STRIDE) % others.length] as Sentence);
          const told = [...new Set([title || [], drawn].flat())].slice(0, count);
          const known = told.flatMap((other) => factsOf(study, other) ?? []);
          const adds = factsOf(study, line)?.some((fact) => !known.includes(fact)) ?? false;
          return { ...appraisal.additionEvidence(line, told), target: Number(adds) };
        }),
      ),
    );
  },
};

/** Undefined for a stray's line. */
function factsOf({ label, names }: Study, line: Sentence): number[] | undefined {
  return label.lines[names.get(line) ?? ''];
}

/** The lines that are left when strays are judged as the summarizer would, mistakes and all. */
function appraise({ reports, sentences, knownVector }: Study, parameters: SummaryParameters) {
  const judge = new StrayJudge(reports, parameters);
  const strayOdds = new Map(reports.map((report) => [report.id, judge.odds(report)]));
  const kept = sentences.filter(({ articleId }) => (strayOdds.get(articleId) ?? 0) <= STRAY_ODDS);
  return { kept, appraisal: new Appraisal({ sentences: kept, knownVector, strayOdds, parameters }) };
}

function quotable(sentences: readonly Sentence[]): Sentence[] {
  return groupsOf(sentences, ({ articleId }) => articleId).flatMap((article) => {
    const positions = quotablePositions(article);
    return article.filter(({ position }) => positions.has(position));
  });
}
