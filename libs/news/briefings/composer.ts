import { BRIEFING_PARTS, type BriefedStory, type BriefingPart, type WholeStory } from '../../events/index.ts';
import { entryOf, figureOf, type Readership } from './entry.ts';
import { type Span, type Standing, standingOf } from './standing.ts';

/** The shares of a section that are kept for what the readers' languages missed, and for figures in dispute. */
const KEPT_FOR = { missed: 0.2, disputed: 0.1 };
/** A story needs so many publishers for a place that is kept. */
const KEPT_FROM = 3;
/** Each story that was chosen on the same subject leaves a further one this share of its weight. */
const SAME_SUBJECT = 0.6;

type Commission = Span & Readership;

const leadingNames = ({ story }: Standing) => story.about?.entities.slice(0, 2).map(({ id }) => id) ?? [];

/** Of one storyline, or the main name of one is a leading name of the other. */
function isSameSubject(a: Standing, b: Standing): boolean {
  const lineOf = ({ story }: Standing) => [story.id, ...(story.follows ?? [])];
  const leads = (one: Standing, other: Standing) => leadingNames(other).includes(leadingNames(one)[0] ?? '');
  return lineOf(a).some((id) => lineOf(b).includes(id)) || leads(a, b) || leads(b, a);
}

/**
 * Those that the readers' languages lack. Links between languages are often missed, so that is not said of one
 * whose two leading names lead a story that they have.
 */
function missedAmong(standings: readonly Standing[], readers: readonly string[]): Set<Standing> {
  const pairOf = (standing: Standing) => leadingNames(standing).sort().join('\n');
  const isOurs = ({ articles }: Standing) => articles.some(({ lang }) => readers.includes(lang));
  const covered = new Set(
    standings.filter((each) => isOurs(each) && leadingNames(each).length === 2).map(pairOf),
  );
  return new Set(standings.filter((each) => !each.isTold && !isOurs(each) && !covered.has(pairOf(each))));
}

/** Chooses and tells the stories of one briefing, a section at a time, and none of them twice. */
export class Composer {
  readonly #commission: Commission;
  readonly #told = new Set<string>();

  constructor(commission: Commission) {
    this.#commission = commission;
  }

  section(stories: readonly WholeStory[], size: number): BriefedStory[] {
    const { reader, readers } = this.#commission;
    const standings = stories
      .toSorted((a, b) => b.updatedAt.localeCompare(a.updatedAt) || a.id.localeCompare(b.id))
      .flatMap((story) => standingOf(story, this.#commission, readers) ?? []);
    const untold = standings.filter(({ story }) => !this.#told.has(story.id));
    const left = new Map(untold.map((standing) => [standing, standing.weight]));
    const lacking = missedAmong(standings, readers);
    const isMissed = (standing: Standing) => lacking.has(standing);
    const isDisputed = (standing: Standing) => figureOf(standing, reader)?.kind === 'disputed';
    const chosen: Standing[] = [];
    function chooseBest(fits: (standing: Standing) => boolean = () => true): Standing | undefined {
      const [best] = [...left].sort(([, a], [, b]) => b - a).find(([each]) => fits(each)) ?? [];
      if (!best) return undefined;
      left.delete(best);
      chosen.push(best);
      for (const [other, weight] of left)
        if (isSameSubject(best, other)) left.set(other, weight * SAME_SUBJECT);
      return best;
    }
    function fillKept(places: number, fits: (standing: Standing) => boolean): Standing[] {
      const lacking = Math.max(0, places - chosen.filter(fits).length);
      const isLarge = (standing: Standing) => standing.voices >= KEPT_FROM && fits(standing);
      return Array.from({ length: lacking }).flatMap(() => chooseBest(isLarge) ?? []);
    }

    // The largest come first, then those for which places are kept, and any that stay free go to the next largest.
    const [missed, disputed] = [Math.round(size * KEPT_FOR.missed), Math.round(size * KEPT_FOR.disputed)];
    while (chosen.length < size - missed - disputed && chooseBest());
    fillKept(missed, isMissed);
    const forFigure = fillKept(disputed, isDisputed);
    while (chosen.length < size && chooseBest());

    const partOf = (standing: Standing): BriefingPart => {
      if (forFigure.includes(standing)) return 'disputed';
      return standing.isTold ? 'changed' : isMissed(standing) ? 'missed' : 'new';
    };
    for (const { story } of chosen) this.#told.add(story.id);
    return chosen
      .sort((a, b) => b.weight - a.weight)
      .map((standing) => entryOf(standing, partOf(standing), this.#commission))
      .sort((a, b) => BRIEFING_PARTS.indexOf(a.part) - BRIEFING_PARTS.indexOf(b.part));
  }
}
