import type { MiddlewareHandler } from 'hono';
import type { Gauge, Registry } from 'prom-client';
import { DEMO_TAG } from '../../libs/events/index.ts';
import { forDisplay } from '../../libs/platform/display/index.ts';
import { metricsIn } from '../../libs/platform/telemetry/index.ts';
import { linkTo, titleFor } from './documents/index.ts';
import type { Backend } from './http/route.ts';
import { EVERY_STORY } from './queries.ts';
import type { ListedStory } from './shapes.ts';
import { addWallMetrics } from './wall/index.ts';

/** Each story is a series of its own, so there are never more than these. */
const MOST_SERIES = 20;
const LONGEST_TITLE = 160;
/** How far back to look for blind spots that still stand. */
const RECENT_ALERTS = 100;

/** The news itself, for a dashboard. It is looked up when the metrics are asked for. Its text is `guarded`. */
export function addNewsroomMetrics(
  { open, guarded }: Record<'open' | 'guarded', Registry>,
  { model, settings }: Backend,
): void {
  const { languages: readers, publicUrl } = settings;
  const audience = { reader: readers[0] as string, publicUrl };
  addWallMetrics(guarded, model, audience);

  function byStory(name: string, help: string, find: () => Promise<ListedStory[]> | ListedStory[]): void {
    metricsIn(guarded).gauge(name, help, ['story', 'title', 'link', 'languages', 'demo'], async (gauge) => {
      const stories = await find();
      gauge.reset();
      for (const story of stories.slice(0, MOST_SERIES)) {
        const title = forDisplay([...titleFor(story, audience)].slice(0, LONGEST_TITLE).join(''));
        const languages = story.languages.toSorted().join(',');
        const labels = { story: story.id, title, link: linkTo(story, audience), languages };
        const isDemo = model.stories.parts.hasTag(story.id, DEMO_TAG);
        gauge.set(isDemo ? { ...labels, demo: 'true' } : labels, story.publishers);
      }
    });
  }

  byStory(
    'crosswire_top_story_publishers',
    'Independent publishers of each of the best-ranked stories.',
    async () => (await model.listing.list({ ...EVERY_STORY, limit: MOST_SERIES })).items,
  );
  byStory(
    'crosswire_blind_spot_publishers',
    "Independent publishers of the latest blind spots that are still absent from the readers' languages.",
    () => {
      const { items } = model.history.alerts({ on: 'blind-spot', limit: RECENT_ALERTS });
      return [...new Set(items.map(({ data }) => model.stories.resolve(data.storyId)))]
        .flatMap((id) => model.stories.listed(id) ?? [])
        .filter(({ languages }) => !languages.some((lang) => readers.includes(lang)));
    },
  );
  metricsIn(open).gauge('crosswire_listed_stories', 'Stories that the API can list.', ['status'], (gauge) => {
    for (const status of ['open', 'closed'] as const) {
      gauge.set({ status }, model.listing.count({ ...EVERY_STORY, status }));
    }
  });
}

export function requestMetrics(registry: Registry): { measure: MiddlewareHandler; eventClients: Gauge } {
  const { counter, gauge, histogram } = metricsIn(registry);
  const requests = counter(
    'crosswire_api_requests_total',
    'Requests to the API and the page, by the class of their status.',
    { status: ['2xx', '3xx', '4xx', '5xx'] },
  );
  const seconds = histogram(
    'crosswire_api_request_seconds',
    'The time until an answer begins.',
    [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5],
  );
  return {
    async measure(c, next) {
      const stop = seconds.startTimer();
      await next();
      stop();
      requests.inc({ status: `${Math.floor(c.res.status / 100)}xx` });
    },
    eventClients: gauge('crosswire_api_event_clients', 'Clients that follow the server-sent events.'),
  };
}
