// The fictional outlets that the fixtures follow, for the script that writes them and the tests that go on from them.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const OUTLETS = {
  en: { host: 'ostrev-courier.example', name: 'The Ostrev Courier' },
  es: { host: 'diario-de-valdun.example', name: 'Diario de Valdun' },
  de: { host: 'mirener-bote.example', name: 'Mirener Bote' },
  ru: { host: 'kvofenskie-vesti.example', name: 'Квофенские вести' },
};

export const feedOf = (lang) => `http://${OUTLETS[lang].host}/rss`;
export const linkOf = (lang, slug) => `https://${OUTLETS[lang].host}/${slug}`;

export const MOMENTS = {
  first: '2025-03-03T08:00:00Z',
  second: '2025-03-07T08:00:00Z',
  third: '2025-03-07T08:20:00Z',
  upgrade: '2025-03-07T08:40:00Z',
};

/** What the feeds list from each moment on: the outlet, the link's end, the headline and the teaser. */
const NEWS = {
  first: [
    [
      'en',
      'lighthouse',
      'Keeper of the Tasvol lighthouse retires after forty years',
      'Irena Dunber has climbed the 212 steps of the Tasvol lighthouse for the last time. A machine will tend the lamp.',
    ],
    [
      'es',
      'lighthouse',
      'La farera de Tasvol se jubila tras cuarenta años',
      'Irena Dunber subió por última vez los 212 escalones del faro de Tasvol. Una máquina cuidará la lámpara.',
    ],
    [
      'de',
      'lighthouse',
      'Wärterin des Leuchtturms von Tasvol geht nach vierzig Jahren in Rente',
      'Irena Dunber ist die 212 Stufen des Leuchtturms von Tasvol zum letzten Mal hinaufgestiegen.',
    ],
  ],
  second: [
    [
      'en',
      'ferry',
      'Ferry Marigold runs aground off Ostrev with 140 passengers',
      'The ferry Marigold struck a sandbank off Ostrev in thick fog. All 140 passengers were brought ashore unhurt.',
    ],
    [
      'es',
      'ferry',
      'El ferri Marigold encalla frente a Ostrev con 140 pasajeros',
      'El ferri Marigold chocó con un banco de arena frente a Ostrev. Los 140 pasajeros llegaron ilesos a tierra.',
    ],
    [
      'de',
      'ferry',
      'Fähre Marigold läuft vor Ostrev mit 140 Passagieren auf Grund',
      'Die Fähre Marigold ist im Nebel vor Ostrev auf eine Sandbank gelaufen. Alle 140 Passagiere blieben unverletzt.',
    ],
    [
      'en',
      'comet',
      'Schoolgirl Mila Garfen discovers a comet from her roof in Siaquo',
      'Mila Garfen, 13, found the comet with a telescope that she built herself. It will bear her name.',
    ],
    [
      'es',
      'comet',
      'La escolar Mila Garfen descubre un cometa desde su tejado en Siaquo',
      'Mila Garfen, de 13 años, halló el cometa con un telescopio que construyó ella misma.',
    ],
    [
      'de',
      'plums',
      'Hagel vernichtet die Pflaumenblüte im Lomital',
      'Die Obstbauern im Lomital rechnen mit der kleinsten Ernte seit Jahrzehnten.',
    ],
    [
      'ru',
      'jam',
      'Фабрика варенья в Квофене отправляет рабочих в отпуск',
      'Директор фабрики объяснил решение нехваткой сырья.',
    ],
  ],
  third: [
    [
      'en',
      'tram',
      'Renkalo opens a tram line to its airport after nine years of building',
      'The first tram left Renkalo for the airport at dawn. The line has 17 stops.',
    ],
    [
      'de',
      'tram',
      'Renkalo eröffnet nach neun Jahren Bauzeit eine Straßenbahn zum Flughafen',
      'Die erste Straßenbahn fuhr im Morgengrauen von Renkalo zum Flughafen. Die Linie hat 17 Haltestellen.',
    ],
    [
      'ru',
      'tram',
      'В Ренкало после девяти лет строительства открыли трамвайную линию до аэропорта',
      'Первый трамвай ушёл из Ренкало в аэропорт на рассвете. На линии 17 остановок.',
    ],
  ],
  upgrade: [
    [
      'ru',
      'ferry',
      'Паром «Мэриголд» со 140 пассажирами сел на мель у Острева',
      'Паром «Мэриголд» в густом тумане сел на мель у Острева. Все 140 пассажиров доставлены на берег.',
    ],
    [
      'de',
      'comet',
      'Schülerin Mila Garfen entdeckt von ihrem Dach in Siaquo einen Kometen',
      'Mila Garfen, 13, fand den Kometen mit einem selbst gebauten Teleskop.',
    ],
  ],
};

function rss(lang, now) {
  const items = Object.entries(NEWS).flatMap(([moment, news]) => {
    const date = new Date(MOMENTS[moment]);
    return news
      .filter(([outlet]) => outlet === lang && date <= now)
      .map(
        ([, slug, title, teaser]) =>
          `<item><title>${title}</title><link>${linkOf(lang, slug)}</link><description>${teaser}</description>` +
          `<pubDate>${date.toUTCString()}</pubDate></item>`,
      );
  });
  const channel = `<title>${OUTLETS[lang].name}</title><language>${lang}</language>${items.reverse().join('')}`;
  return `<?xml version="1.0" encoding="utf-8"?><rss version="2.0"><channel>${channel}</channel></rss>`;
}

/** Serves the outlets and a destination, and puts the configuration in the folder. */
export async function startWorld(folder, moreSettings = {}) {
  let now;
  const world = {
    /** The alerts that the destination has taken. */
    delivered: [],
    isDestinationDown: false,
    /** Sets the outlets to a minute past the moment, and gives the variables that do so for the program. */
    at(moment) {
      now = Date.parse(MOMENTS[moment]) + 60_000;
      return {
        NODE_OPTIONS: `--require ${JSON.stringify(fileURLToPath(new URL('elsewhen.cjs', import.meta.url)))}`,
        CLOCK_SHIFT: String(now - Date.now()),
        OUTLETS_PORT: String(server.address().port),
      };
    },
    close: () => server.close().closeAllConnections(),
  };

  const server = createServer(async (request, response) => {
    response.sendDate = false;
    const lang = Object.keys(OUTLETS).find((each) => OUTLETS[each].host === request.headers.host);
    if (lang) return response.end(rss(lang, now));
    if (world.isDestinationDown) return response.writeHead(503).end();
    world.delivered.push(await json(request));
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const settings = {
    port: 0,
    publicUrl: 'http://127.0.0.1:8470',
    feeds: ['en', 'es', 'de'].map(feedOf),
    fullText: { enabled: false },
    encoder: { threads: 1 },
    alerts: [{ on: 'new-story', to: ['desk'] }],
    destinations: { desk: { type: 'webhook', url: `http://127.0.0.1:${server.address().port}/hook` } },
    ...moreSettings,
  };
  writeFileSync(join(folder, 'crosswire.yaml'), JSON.stringify(settings));
  return world;
}
