import { get, getProblems, TRANSLATING } from './client.ts';
import { refreshTimes } from './components/text.ts';
import { redraw } from './dom.ts';
import { Frame } from './frame.ts';
import { listenToKeys } from './keys.ts';
import { followEvents } from './live.ts';
import { interceptLinks } from './navigation.ts';
import type { LetterList, Overview } from './shapes.ts';
import { SIGNED_IN } from './signing-in.ts';
import { beginVisit, recall } from './storage.ts';
import { type Context, notice, type View } from './view.ts';
import { alertsView } from './views/alerts.ts';
import { deadLettersView } from './views/dead-letters.ts';
import { feedsView } from './views/feeds.ts';
import { listView } from './views/list.ts';
import { storyView } from './views/story/index.ts';

/** Health and the overview have no events, and are looked at this often. */
const REFRESH_EVERY = 10_000;
const LOOK_FOR_TRANSLATIONS = 1500;
const RETRY = 2000;

const frame = new Frame();

async function firstOverview(): Promise<Overview> {
  for (;;) {
    const overview = await get<Overview>('overview').catch((error: Error) => {
      redraw(frame.main, notice('This could not be loaded', error.message, ' The page keeps trying.'));
    });
    if (overview) return overview;
    await new Promise((resolve) => setTimeout(resolve, RETRY));
  }
}

beginVisit();
const overview = await firstOverview();
const reader = overview.readers.find((lang) => lang === recall('reader')) ?? (overview.readers[0] as string);
const context: Context = { overview, reader };

/** It is kept, so that coming back from a story finds it as it was left. */
const list = listView(context);
let shown: { path: string; view: View } | undefined;

function viewAt(path: string): View {
  const [, section, id = ''] = path.split('/');
  if (section === 'stories') return storyView(id, context);
  if (section === 'alerts') return alertsView(context);
  if (section === 'dead-letters') return deadLettersView((total) => frame.showSetAside(total));
  return section === 'feeds' ? feedsView() : list;
}

function show(): void {
  const path = location.pathname;
  frame.showAddress();
  if (shown?.path !== path) {
    shown = { path, view: viewAt(path) };
    frame.main.replaceChildren(shown.view.element);
    if (document.activeElement === document.body || document.activeElement instanceof HTMLAnchorElement) {
      frame.main.focus({ preventScroll: true });
    }
    scrollTo(0, history.state?.scroll ?? 0);
  }
  shown.view.enter();
}

async function refreshAll(): Promise<void> {
  if (document.hidden) return;
  refreshTimes();
  void getProblems().then((problems) => frame.showProblems(problems));
  get<LetterList>('dead-letters?limit=1').then(
    ({ total }) => frame.showSetAside(total),
    () => {},
  );
  // If the monitor is away, the connection says so.
  context.overview = await get<Overview>('overview').catch(() => context.overview);
  frame.showContext(context);
  shown?.view.refresh();
}

let nextLook: number | undefined;
window.addEventListener(TRANSLATING, () => {
  window.clearTimeout(nextLook);
  nextLook = window.setTimeout(() => document.hidden || shown?.view.refresh(), LOOK_FOR_TRANSLATIONS);
});

history.scrollRestoration = 'manual';
window.addEventListener('popstate', show);
window.addEventListener(SIGNED_IN, refreshAll);
interceptLinks();
listenToKeys();
frame.showContext(context);
show();
followEvents({
  onChange: (storyIds) => (storyIds ? shown?.view.refresh(storyIds) : void refreshAll()),
  onConnection: (connection) => frame.showConnection(connection),
});
setInterval(refreshAll, REFRESH_EVERY);
