import { type About, NEWS_TOPICS } from '../../events/index.ts';
import { entitiesOf } from './entities.ts';
import type { Names } from './names.ts';
import type { Reading } from './reader.ts';

/** The least mean probabilities. They were chosen on days that the models were not fitted on. */
const LEAST = { routine: 0.42, mainCountry: 0.35, otherCountry: 0.5, topicByWords: 0.45 };
const MOST_COUNTRIES = 4;

/** What a story is about, by the readings of its articles. Names are in the script of the `reader` language. */
export function aboutOf(readings: readonly Reading[], names: Names, reader: string): About {
  const mean = (read: (reading: Reading) => number | undefined) =>
    readings.reduce((sum, reading) => sum + (read(reading) ?? 0), 0) / readings.length;
  const topics = NEWS_TOPICS.map((_, at) => mean((reading) => reading.topics[at]));
  const likeliest = Math.max(...topics);
  const isTold = likeliest >= LEAST.topicByWords || readings.some(({ byMeaning }) => byMeaning);
  const countries = [...new Set(readings.flatMap((reading) => Object.keys(reading.countries)))]
    .map((country) => ({ country, probability: mean((reading) => reading.countries[country]) }))
    .sort((a, b) => b.probability - a.probability)
    .filter(({ probability }, rank) => probability >= (rank === 0 ? LEAST.mainCountry : LEAST.otherCountry));
  return {
    topic: isTold ? NEWS_TOPICS[topics.indexOf(likeliest)] : undefined,
    routine: mean(({ routine }) => routine) >= LEAST.routine,
    countries: countries.slice(0, MOST_COUNTRIES).map(({ country }) => country),
    entities: entitiesOf(readings, names, reader),
  };
}
