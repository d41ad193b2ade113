import { withQuery } from '../../client.ts';
import { Region, useTitle } from '../../components/region.tsx';
import { ChangeButton } from '../../components/signing-in.tsx';
import { useAnswer } from '../../state/answers.ts';
import { useWatchVisit } from '../../state/watch-visits.ts';
import { StoryList } from '../list/list.tsx';
import { RemoveWatch, WatchForm } from './form.tsx';
import { alertsOf, getWatch, News, type VisitedWatch } from './news.tsx';

function Stories({ watch }: { watch: VisitedWatch }) {
  const actions = (
    <>
      <a class="button" href={withQuery('/briefing', { watch: watch.name })}>
        Brief me
      </a>
      <ChangeButton asks={<WatchForm watch={watch} />}>Edit</ChangeButton>
      <ChangeButton asks={<RemoveWatch watch={watch} />}>Remove</ChangeButton>
    </>
  );
  return (
    <StoryList
      scope={{ watch: watch.name }}
      kicker="Watch"
      heading={<bdi>{watch.name}</bdi>}
      actions={actions}
    >
      <p class="facts">
        <code dir="auto">{watch.query}</code>
        <News watch={watch} />
        <span>{alertsOf(watch)}</span>
        <a href={watch.feed}>Its Atom feed</a>
      </p>
    </StoryList>
  );
}

export function Watch({ name }: { name: string }) {
  useTitle(name);
  const since = useWatchVisit(name);
  const asked = useAnswer(`watch ${name} ${since}`, {
    ask: () => getWatch(name, since),
    follows: () => true,
  });
  return <Region asked={asked}>{(watch) => <Stories watch={watch} />}</Region>;
}
