import { useTitle } from '../../components/region.tsx';
import { parameter } from '../../state/address.ts';
import { StoryList } from './list.tsx';

export function Front() {
  const q = parameter('q');
  useTitle(q);
  return <StoryList heading={q ? ['Stories about “', <bdi>{q}</bdi>, '”'] : 'Stories'} />;
}
