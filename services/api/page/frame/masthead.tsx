import { Button, Choice } from '../components/controls.tsx';
import { openDialog } from '../components/dialog.tsx';
import { SignIn } from '../components/signing-in.tsx';
import { address } from '../state/address.ts';
import { connection } from '../state/live.ts';
import { overview, reader, readers, readIn, setAside } from '../state/monitor.ts';
import { languageName, numeral } from '../wording.ts';
import { listAddress, Search } from './search.tsx';

const CONNECTIONS = {
  connecting: 'Connecting',
  live: 'Live',
  behind: 'Catching up',
  stale: 'Stale',
  offline: 'Offline',
};

const SECTIONS = {
  briefing: 'Briefing',
  watches: 'Watches',
  subjects: 'Subjects',
  alerts: 'Alerts',
  feeds: 'Feeds',
};

function Sections() {
  const [, first = ''] = address.value.pathname.split('/');
  const section = ['topics', 'places', 'names'].includes(first) ? 'subjects' : first;
  const current = (isHere: boolean) => (isHere ? 'page' : undefined);
  const isStories = !Object.hasOwn(SECTIONS, section) && section !== 'dead-letters';
  return (
    <nav class="sections" aria-label="Sections">
      <a href={`/${listAddress.value.search}`} aria-current={current(isStories)}>
        Stories
      </a>
      {Object.entries(SECTIONS).map(([path, label]) => (
        <a key={path} href={`/${path}`} aria-current={current(section === path)}>
          {label}
        </a>
      ))}
      {setAside.value > 0 && (
        <a class="set-aside" href="/dead-letters" aria-current={current(section === 'dead-letters')}>
          {numeral(setAside.value)} set aside
        </a>
      )}
    </nav>
  );
}

export function Masthead() {
  const languages = readers.value.map((lang) => [lang, languageName(lang)] as const);
  return (
    <header class="masthead">
      <div>
        <a class="brand" href="/">
          <img src="/assets/icon.svg" alt="" />
          crosswire
        </a>
        <Sections />
        <Search />
        {languages.length > 1 && (
          <Choice label="Read in" options={languages} chosen={reader.value} choose={readIn} />
        )}
        {overview.value?.mayChange === false && (
          <Button class="plain" onClick={() => openDialog(<SignIn />)}>
            Sign in
          </Button>
        )}
        <span class="connection" role="status" data-state={connection.value}>
          {CONNECTIONS[connection.value]}
        </span>
      </div>
    </header>
  );
}
