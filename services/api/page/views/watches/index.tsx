import { watchPath } from '../../client.ts';
import { Notice, Region, useTitle } from '../../components/region.tsx';
import { ChangeButton } from '../../components/signing-in.tsx';
import { Bars } from '../../components/timeline.tsx';
import { counted } from '../../wording.ts';
import { WatchForm } from './form.tsx';
import { Mutes } from './mutes.tsx';
import { alertsOf, News, useWatches, type VisitedWatch } from './news.tsx';
import { Catch, useCaught } from './preview.tsx';

/** Each glimpse is a request, so further watches go without. */
const GLIMPSES = 12;
const STORIES_GLIMPSED = 3;

function Glimpse({ query }: { query: string }) {
  return (
    <Region asked={useCaught(query, STORIES_GLIMPSED)} isMinor>
      {({ timeline, total, items }) => (
        <>
          <div class="week">
            <Bars days={timeline} />
            <small>
              {counted(total, 'story', 'stories')} in {timeline.length} days
            </small>
          </div>
          <Catch stories={items} />
        </>
      )}
    </Region>
  );
}

function Card({ watch, hasGlimpse }: { watch: VisitedWatch; hasGlimpse: boolean }) {
  return (
    <li class="card">
      <header>
        <h2>
          <a class="title" href={`/${watchPath(watch.name)}`} data-stop>
            <bdi>{watch.name}</bdi>
          </a>
        </h2>
        <ChangeButton class="plain" aria-label={`Edit ${watch.name}`} asks={<WatchForm watch={watch} />}>
          Edit
        </ChangeButton>
      </header>
      <code dir="auto">{watch.query}</code>
      <p class="facts">
        <News watch={watch} />
        <span>{alertsOf(watch)}</span>
      </p>
      {hasGlimpse && <Glimpse query={watch.query} />}
    </li>
  );
}

export function Watches() {
  useTitle('Watches');
  return (
    <>
      <header class="heading">
        <h1>Watches</h1>
        <p class="tally">Saved queries, for everyone who reads here</p>
        <ChangeButton class="button primary" asks={<WatchForm />}>
          New watch
        </ChangeButton>
      </header>
      <Region asked={useWatches()}>
        {(items) =>
          items.length > 0 ? (
            <ol class="cards">
              {items.map((watch, index) => (
                <Card key={watch.name} watch={watch} hasGlimpse={index < GLIMPSES} />
              ))}
            </ol>
          ) : (
            <Notice heading="No watches yet">
              A watch follows a country, a person or any words in every language. It has its own page and
              feed, a part in the briefing and, if you wish, alerts.
            </Notice>
          )
        }
      </Region>
      <Mutes />
    </>
  );
}
