import { useTitle } from '../../components/region.tsx';
import { ChangeButton } from '../../components/signing-in.tsx';
import { parameter } from '../../state/address.ts';
import { WatchForm } from '../watches/form.tsx';
import { WatchStrip } from '../watches/news.tsx';
import { StoryList } from './list.tsx';
import { facetTerms, listIn } from './query.ts';

/** The search and those of the filters that a query can say. */
function asQuery(): string {
  const any = (field: string, name: string) => (parameter(name) ? [`${field}:${listIn(name).join()}`] : []);
  const filters = [...any('lang', 'lang'), ...any('-lang', 'notLang'), ...any('country', 'country')];
  return [...facetTerms(), ...filters, parameter('q')].join(' ').trim();
}

export function Front() {
  const [q, query] = [parameter('q'), asQuery()];
  useTitle(q);
  return (
    <StoryList
      scope={{}}
      heading={q ? ['Stories about “', <bdi>{q}</bdi>, '”'] : 'Stories'}
      actions={
        query && <ChangeButton asks={<WatchForm draft={{ name: q, query }} />}>Watch this</ChangeButton>
      }
    >
      {!query && <WatchStrip />}
    </StoryList>
  );
}
