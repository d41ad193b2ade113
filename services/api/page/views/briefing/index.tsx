import { get, watchPath, withQuery } from '../../client.ts';
import { Button, Choice, Section } from '../../components/controls.tsx';
import { BriefingTime, Notifications } from '../../components/notifications.tsx';
import { Notice, Region, useTitle } from '../../components/region.tsx';
import { joined } from '../../components/text.tsx';
import { timeZone } from '../../components/timeline.tsx';
import type { BriefingSection, Briefing as Made, SentList, WatchList } from '../../shapes.ts';
import { addressWith, navigate, parameter } from '../../state/address.ts';
import { useAnswer } from '../../state/answers.ts';
import { reader } from '../../state/monitor.ts';
import { counted, dateAndTime, languageNames } from '../../wording.ts';
import { Entry } from './entry.tsx';
import { Span } from './span.tsx';

/** A week of a busy store takes a while to weigh. */
const LONG_WAIT = 60_000;

function Part({ section, briefing }: { section: BriefingSection; briefing: Made }) {
  const { watch, total, stories } = section;
  const headings = {
    new: 'New',
    changed: 'What changed',
    missed: `Not in your ${languageNames(briefing.readers)} feeds`,
    disputed: 'Figures in dispute',
  };
  return (
    <Section heading={watch ?? (briefing.sections.length > 1 ? 'Other news' : 'The news')}>
      {[...Map.groupBy(stories, ({ part }) => part)].map(([part, own]) => (
        <div key={part} class="briefed" data-part={part}>
          <h3>{headings[part]}</h3>
          <div>
            {own.map((story) => (
              <Entry key={story.id} story={story} readers={briefing.readers} />
            ))}
          </div>
        </div>
      ))}
      {total > stories.length && (
        <a
          class="more"
          href={withQuery(watch ? `/${watchPath(watch)}` : '/', {
            since: briefing.since,
            until: briefing.until,
          })}
        >
          These are {stories.length} of {counted(total, 'story', 'stories')}. See the list
        </a>
      )}
    </Section>
  );
}

function Contents({ briefing }: { briefing: Made }) {
  const told = briefing.sections.filter(({ stories }) => stories.length > 0);
  const untold = briefing.sections.filter(
    ({ watch, stories }) => watch !== undefined && stories.length === 0,
  );
  const watches = (label: string, isQuiet: boolean) => {
    const links = untold
      .filter(({ total }) => (total === 0) === isQuiet)
      .map(({ watch = '' }) => (
        <a key={watch} href={`/${watchPath(watch)}`}>
          <bdi>{watch}</bdi>
        </a>
      ));
    return links.length > 0 && <p class="none">{[label, joined(links, ', ')]}</p>;
  };
  return (
    <>
      {briefing.notes.map((note) => (
        <p key={note} class="caveat">
          {note}
        </p>
      ))}
      {told.map((section) => (
        <Part key={section.watch ?? ''} section={section} briefing={briefing} />
      ))}
      {told.length === 0 && (
        <Notice heading="There is no story to tell from this time">Try a longer one.</Notice>
      )}
      {watches('Watches whose stories are above, or found no room: ', false)}
      {watches('Watches with nothing new: ', true)}
    </>
  );
}

export function Briefing() {
  useTitle('Briefing');
  const [sent, since, until, watch] = ['sent', 'since', 'until', 'watch'].map(parameter);
  const [route, query] = sent
    ? [`briefings/${encodeURIComponent(sent)}`, {}]
    : ['briefing', { since, until, watch, timeZone, reader: reader.value }];
  const path = withQuery(route, query);
  // It is read from top to bottom, and holds still meanwhile.
  const asked = useAnswer<Made & { translating?: true }>(path, {
    ask: () => get(path, LONG_WAIT),
    renews: ({ translating }) => translating === true,
  });
  const schedule = useAnswer<SentList>('briefings').answer;
  const watches =
    useAnswer<WatchList>('watches').answer?.items.map(({ name }) => [name, name] as const) ?? [];
  const made = asked.answer;
  return (
    <div class="single">
      <header class="heading">
        <h1>Briefing</h1>
        <p class="tally">{made && `${dateAndTime(made.since)} to ${dateAndTime(made.until)}`}</p>
        <div class="actions">
          <a
            class="button"
            href={withQuery(`/api/v1/${route}`, { ...query, format: 'md' })}
            download="briefing.md"
          >
            Markdown
          </a>
          {!sent && <Button onClick={asked.lookAgain}>Update</Button>}
          <Button onClick={() => print()}>Print</Button>
        </div>
      </header>
      <div class="choices">
        <Span sent={schedule?.items ?? []} />
        {watches.length > 0 && !sent && (
          <Choice
            label="Of"
            options={[['', 'Every watch, and other news'], ...watches]}
            chosen={watch ?? ''}
            choose={(name) => navigate(addressWith({ watch: name }))}
          />
        )}
        <Notifications kind="briefings" />
        {schedule?.schedules.length === 0 && <BriefingTime />}
      </div>
      <Region asked={asked}>{(briefing) => <Contents briefing={briefing} />}</Region>
    </div>
  );
}
