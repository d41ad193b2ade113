import { primaryTag } from '../../../../libs/language/tags/index.ts';
import { pairsOnDisk } from '../../../../libs/models/translators/index.ts';
import { Failure, UsageError } from '../../../../libs/platform/errors/index.ts';
import { translatorOf } from '../../../monitor/translation.ts';
import { isolate } from '../../render/quote.ts';
import { green } from '../../render/style.ts';
import type { Session } from '../../session.ts';
import { fetchPairs } from './files.ts';
import { modelsNamed } from './names.ts';

/** One sentence, with a number that must come through. */
const SAMPLES: Record<string, string> = {
  ar: 'غادرت السفينة الميناء وعلى متنها 212 راكبا.',
  de: 'Das Schiff verließ den Hafen mit 212 Passagieren.',
  en: 'The ship left the port with 212 passengers.',
  es: 'El barco dejó el puerto con 212 pasajeros.',
  fa: 'کشتی با ۲۱۲ مسافر بندر را ترک کرد.',
  fr: 'Le navire a quitté le port avec 212 passagers.',
  he: 'הספינה עזבה את הנמל עם 212 נוסעים.',
  hi: 'जहाज़ 212 यात्रियों के साथ बंदरगाह से रवाना हुआ।',
  id: 'Kapal itu meninggalkan pelabuhan dengan 212 penumpang.',
  it: 'La nave ha lasciato il porto con 212 passeggeri.',
  ja: '船は乗客212人を乗せて港を出た。',
  ko: '배는 승객 212명을 태우고 항구를 떠났다.',
  nl: 'Het schip verliet de haven met 212 passagiers.',
  pl: 'Statek opuścił port z 212 pasażerami.',
  pt: 'O navio deixou o porto com 212 passageiros.',
  ru: 'Судно вышло из порта с 212 пассажирами.',
  tr: 'Gemi 212 yolcuyla limandan ayrıldı.',
  uk: 'Судно вийшло з порту з 212 пасажирами.',
  zh: '这艘船载着212名乘客离开了港口。',
};

/** Three scripts, and both sizes of vocabulary. */
const USUAL = ['es', 'ar', 'zh'];

/** Takes a sentence of each language the whole way: download, engine or server, and the check with the encoder. */
export async function check(session: Session, given: string[]): Promise<void> {
  const { settings, reader: to, signal } = session;
  if (!settings.translator) throw new UsageError('the setting translator is off');
  const languages = (given.length > 0 ? given : USUAL.filter((lang) => lang !== to)).map((name) => {
    const lang = primaryTag(name) ?? '';
    if (lang !== to && Object.hasOwn(SAMPLES, lang)) return lang;
    const others = Object.keys(SAMPLES).filter((other) => other !== to);
    throw new UsageError(
      `there is no sentence to try for ${JSON.stringify(name)}; there are: ${others.join(', ')}`,
    );
  });
  await session.openEncoder();
  if (settings.translator.type === 'built-in') {
    const pairs = modelsNamed(languages, [to]).pairs.filter(([pair]) => pair !== 'zh_hant-en');
    const missing = pairs.filter((names) => !pairsOnDisk().some(({ pair }) => names.includes(pair)));
    for await (const pair of fetchPairs(session, missing)) session.telemetry.log.info(`downloaded ${pair}`);
  }
  const translator = translatorOf(session);
  for (const from of translator ? languages : []) {
    const text = SAMPLES[from] as string;
    try {
      const translation =
        (await translator?.translate({ text, from, to }, { signal, urgency: 'awaited' })) ?? '';
      await session.print(
        { from, to, text, translation },
        () => `${green('ok')}  ${from}  ${isolate(text)}\n    ${to}  ${isolate(translation)}`,
      );
    } catch (error) {
      if (!(error instanceof Failure) || signal.aborted) throw error;
      session.problem(`${from}: ${error.message}`);
    }
  }
}
