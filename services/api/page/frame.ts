import { choice, firstFew } from './components/controls.ts';
import { h, redraw } from './dom.ts';
import { showKeys } from './keys.ts';
import type { Connection } from './live.ts';
import { addressWith, navigate, queryNow } from './navigation.ts';
import { askToSignIn } from './signing-in.ts';
import { recall, remember } from './storage.ts';
import type { Context } from './view.ts';
import { dateAndTime, languageName, numeral, sentence } from './wording.ts';

/** A search begins when typing has paused for this long. */
const TYPING_PAUSE = 250;

const LINES_SHOWN = 3;
const CATCHING_UP = 'The monitor is still reading its store, so some stories may be missing.';
const CONNECTIONS = { connecting: 'Connecting', live: 'Live', offline: 'Offline' };

/** All that surrounds a view: the masthead, the banner and the footer. */
export class Frame {
  readonly main = h('main', { id: 'main', tabindex: -1 });
  readonly #stories = h('a', { href: '/' }, 'Stories');
  readonly #setAside = h('a.set-aside', { href: '/dead-letters', hidden: true });
  readonly #links = [
    this.#stories,
    h('a', { href: '/alerts' }, 'Alerts'),
    h('a', { href: '/feeds' }, 'Feeds'),
    this.#setAside,
  ];
  readonly #search = h('input', {
    type: 'search',
    dir: 'auto',
    maxlength: 300,
    placeholder: 'Search in any language',
    'aria-label': 'Search stories',
  });
  readonly #connection = h('span.connection', { role: 'status' }, CONNECTIONS.connecting);
  readonly #banner = h('div.banner', { role: 'status' });
  readonly #signIn = h('button.plain', { onclick: () => askToSignIn(), hidden: true }, 'Sign in');
  readonly #reader = h('span.reader');
  readonly #signOut = h(
    'form',
    { method: 'post', action: '/sign-out', hidden: true },
    h('button.plain', 'Sign out'),
  );
  #offlineSince: number | undefined;
  #isCaughtUp = true;
  #problems: readonly string[] = [];
  #bannerText = '';

  constructor() {
    const brand = h('a.brand', { href: '/' }, h('img', { src: '/assets/icon.svg', alt: '' }), 'crosswire');
    const nav = h('nav', { 'aria-label': 'Sections' }, this.#links);
    document.body.append(
      h('a.skip', { href: '#main' }, 'Skip to the content'),
      h(
        'header.masthead',
        h('div', brand, nav, this.#searchForm(), this.#reader, this.#signIn, this.#connection),
      ),
      this.#banner,
      this.main,
      h(
        'footer',
        h('span', 'Every sentence of news here is a quotation, linked to its source.'),
        h('button.plain', { onclick: showKeys }, 'Keys'),
        h('a', { href: '/openapi.json' }, 'API'),
        this.#signOut,
        themeChoice(),
      ),
    );
  }

  showAddress(): void {
    const isList = location.pathname === '/';
    // From a story, the way back leads to the list as it was filtered.
    if (isList) this.#stories.href = `/${location.search}`;
    if (document.activeElement !== this.#search) this.#search.value = (isList && queryNow().get('q')) || '';
    const section = location.pathname.startsWith('/stories/') ? '/' : location.pathname;
    for (const link of this.#links) link.ariaCurrent = link.pathname === section ? 'page' : null;
  }

  showContext({ overview: { readers, mayChange, signedIn, caughtUp }, reader }: Context): void {
    this.#signIn.hidden = mayChange;
    this.#signOut.hidden = !signedIn;
    this.#isCaughtUp = caughtUp;
    this.#showBanner();
    if (readers.length < 2 || this.#reader.hasChildNodes()) return;
    const options = readers.map((lang) => [lang, languageName(lang)] as const);
    const read = (lang: string) => {
      remember('reader', lang);
      location.reload();
    };
    redraw(this.#reader, choice('Read in', options, reader, read));
  }

  showConnection(connection: Connection): void {
    this.#connection.dataset.state = connection;
    this.#connection.textContent = CONNECTIONS[connection];
    this.#offlineSince = connection === 'offline' ? (this.#offlineSince ?? Date.now()) : undefined;
    this.#showBanner();
  }

  showSetAside(count: number): void {
    this.#setAside.hidden = count === 0;
    this.#setAside.textContent = `${numeral(count)} set aside`;
  }

  showProblems(problems: readonly string[]): void {
    this.#problems = problems;
    this.#showBanner();
  }

  #showBanner(): void {
    const catchingUp = this.#isCaughtUp ? [] : [CATCHING_UP];
    const lines = this.#offlineSince
      ? [
          `No contact with the monitor since ${dateAndTime(this.#offlineSince)}. What you see may be out of date; the page keeps trying.`,
        ]
      : [...this.#problems.map(sentence), ...catchingUp];
    // A screen reader would say it again.
    if (lines.join() === this.#bannerText) return;
    this.#bannerText = lines.join();
    redraw(
      this.#banner,
      firstFew('problems', lines, LINES_SHOWN, (line) => h('p', line)),
    );
  }

  #searchForm(): HTMLElement {
    let timer: number | undefined;
    const search = () => {
      window.clearTimeout(timer);
      const refines = location.pathname === '/' && queryNow().has('q');
      navigate(addressWith({ q: this.#search.value.trim() }, '/'), { replace: refines });
    };
    const oninput = () => {
      window.clearTimeout(timer);
      timer = window.setTimeout(search, TYPING_PAUSE);
    };
    const onsubmit = (event: Event) => {
      event.preventDefault();
      search();
      this.main.focus({ preventScroll: true });
    };
    return h('form.search', { role: 'search', oninput, onsubmit }, this.#search);
  }
}

function themeChoice(): HTMLElement {
  const apply = (theme: string) => {
    document.documentElement.dataset.theme = theme;
    remember('theme', theme);
  };
  const theme = recall('theme') ?? 'system';
  apply(theme);
  return choice('Theme', Object.entries({ system: 'System', light: 'Light', dark: 'Dark' }), theme, apply);
}
