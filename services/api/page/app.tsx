import type { ComponentChildren } from 'preact';
import { Button } from './components/controls.tsx';
import { Overlays } from './components/dialog.tsx';
import { Loading, Notice } from './components/region.tsx';
import { Banner } from './frame/banner.tsx';
import { Footer } from './frame/footer.tsx';
import { Masthead } from './frame/masthead.tsx';
import { address } from './state/address.ts';
import { focusOn } from './state/focus.ts';
import { overview, silence } from './state/monitor.ts';
import { Alerts } from './views/alerts.tsx';
import { Briefing } from './views/briefing/index.tsx';
import { DeadLetters } from './views/dead-letters.tsx';
import { Feeds } from './views/feeds/index.tsx';
import { Front } from './views/list/front.tsx';
import { Story } from './views/story/index.tsx';
import { SubjectIndex } from './views/subjects/index.tsx';
import { Name, Place, Topic } from './views/subjects/subject.tsx';
import { Watches } from './views/watches/index.tsx';
import { Watch } from './views/watches/watch.tsx';

/** By the first part of the path. Each is given the second, which may be empty. */
const VIEWS = new Map<string, (id: string) => ComponentChildren>([
  ['', () => <Front />],
  ['stories', (id) => (id ? <Story key={id} id={id} /> : <Front />)],
  ['briefing', () => <Briefing />],
  ['watches', (name) => (name ? <Watch key={name} name={name} /> : <Watches />)],
  ['subjects', () => <SubjectIndex />],
  ['topics', (id) => <Topic key={id} id={id.toLowerCase()} />],
  ['places', (id) => <Place key={id} id={id.toUpperCase()} />],
  ['names', (id) => <Name key={id} id={id} />],
  ['alerts', () => <Alerts />],
  ['feeds', () => <Feeds />],
  ['dead-letters', () => <DeadLetters />],
]);

export const isPage = (path: string) => VIEWS.has(path.split('/')[1] ?? '');

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

function View() {
  const [, section = '', id = ''] = address.value.pathname.split('/');
  return <>{VIEWS.get(section)?.(decoded(id))}</>;
}

function Awaiting() {
  const failure = silence.value?.failure;
  return (
    <div aria-busy="true">
      {failure ? (
        <Notice heading="Waiting for the monitor">{failure.message} The page keeps trying.</Notice>
      ) : (
        <Loading />
      )}
    </div>
  );
}

export function App() {
  return (
    <>
      <Button class="button skip" onClick={() => focusOn(document.querySelector('main'))}>
        Skip to the content
      </Button>
      <Masthead />
      <Banner />
      <main tabIndex={-1}>{overview.value ? <View /> : <Awaiting />}</main>
      <Footer />
      <Overlays />
    </>
  );
}
