import { onTestFinished } from 'vitest';
import { rss, startSite } from '../../support/site.ts';

const ACTORS =
  'Teachers,Archaeologists,Bankers,Firefighters,Sopranos,Surgeons,Astronauts,Farmers,Judges,Sailors,Cyclists,Miners,Monks'.split(
    ',',
  );
const DEEDS =
  'strike over,discover,ban,win a prize for,sue over,rescue,auction,steal,export,burn,photograph'.split(',');
const THINGS =
  'helmets,vaccines,violins,glaciers,pensions,satellites,cheese,ferries,wolves,tunnels,diamonds,passports,robots,orchids,stadiums,textbooks,turbines'.split(
    ',',
  );
const SYLLABLES = ['bar', 'kel', 'mon', 'tru', 'zif', 'osk', 'dwa', 'pli', 'yev', 'gru', 'nax', 'hul', 'che'];
const REPORTS = ['', ', officials say', ' on Monday, residents report'];
const INTERVAL = 200;
/** How far the feed runs ahead of the pipeline. A slow machine gets fewer articles, and not a backlog. */
const LEAD = 12;

function placeOf(event: number): string {
  const digits = [...(event * 7919 + 30_000).toString(SYLLABLES.length)];
  const name = digits.map((digit) => SYLLABLES[Number.parseInt(digit, SYLLABLES.length)]).join('');
  return name[0]!.toUpperCase() + name.slice(1);
}

/** Far enough from the others that new stories, and so alerts, keep coming. */
function headline(event: number): string {
  const [actor, deed, thing] = [ACTORS, DEEDS, THINGS].map((words) => words[event % words.length]);
  return `${actor} ${deed} ${thing} in ${placeOf(event)}`;
}

/** A feed that gains invented articles, a few for each event, until it is told to stop. */
export async function startNews(summarized: () => number) {
  const items: Record<string, string>[] = [];
  const site = await startSite({
    '/feed': () => rss(items, '<title>The Wire</title><language>en</language>'),
  });
  const timer = setInterval(() => {
    if (items.length >= summarized() + LEAD) return;
    const event = Math.floor(items.length / REPORTS.length);
    items.push({
      title: headline(event) + REPORTS[items.length % REPORTS.length],
      link: site.url(`/articles/${items.length}`),
      pubDate: new Date().toUTCString(),
    });
  }, INTERVAL);
  const stop = () => clearInterval(timer);
  onTestFinished(stop);
  return { url: site.url('/feed'), links: () => items.map(({ link }) => link!), stop };
}
