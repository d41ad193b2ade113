import { watchPath, withQuery } from '../../client.ts';
import { Region, useTitle } from '../../components/region.tsx';
import { ChangeButton } from '../../components/signing-in.tsx';
import type { ListedWatch } from '../../shapes.ts';
import { useAnswer } from '../../state/answers.ts';
import { lastVisit } from '../../state/visits.ts';
import { StoryList } from '../list/list.tsx';
import { RemoveWatch, WatchForm } from './form.tsx';
import { alertsOf, News } from './news.tsx';

function Stories({ watch }: { watch: ListedWatch }) {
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
  const asked = useAnswer<ListedWatch>(withQuery(watchPath(name), { since: lastVisit.value, days: '1' }), {
    follows: () => true,
  });
  return <Region asked={asked}>{(watch) => <Stories watch={watch} />}</Region>;
}
