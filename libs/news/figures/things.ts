import { anyOf, type WordList } from './word-list.ts';

/** What the news counts most often, so that such counts can be told apart in any language without the encoder. */
const WORDS = {
  soldiers: [
    'soldier,troops,soldat,soldad,militair,militar[ei]s?\\b,żołnierz,asker,солдат,военны[хе],военнослуж,військов,бойц,सैनिक,سرباز',
    'جندي,جنود,חיילים,士兵,官兵,部队,部隊,兵,병력,북한군,군인,장병',
  ],
  hostages: [
    'hostage,captive,otage,captif,geisel,rehén,rehenes,refé[mn],ostagg,zakładni,заложник,заручник,बंधक',
    'رهائن,رهينة,محتجز,חטופים,人质,人質,인질',
  ],
  children: [
    'child,enfant,kinder,niño,crianças,bambin,dzieci,çocuk,дет[еи],ребен,діт[еи],बच्च,नवजात',
    'أطفال,طفل,ילדים,儿童,兒童,子ども,어린이',
  ],
  drones: [
    'dron,drohn,uav,беспилотн,бпла,дрон,безпілотн,шахед,ड्रोन,پهپاد',
    'مسيرة,مسيّرة,مسيرات,כטב,רחפנ,无人机,無人機,ドローン,드론,무인기',
  ],
  missiles: [
    'missile,rocket,projectile,roquette,rakete,misil,cohete,míss[ei],foguete,razz[oi],rakiet,pocisk,füze,ракет,मिसाइल,रॉकेट,موشک',
    'صاروخ,صواريخ,טילים,רקטות,שיגורים,导弹,導彈,飛彈,火箭,ミサイル,ロケット,미사일,로켓',
  ],
  strikes: [
    '(air)?strikes,raids,frappes,(luft)?angriffe,ataques,nalot,удар',
    'غارة,غارات,תקיפות,空袭,空襲,空爆,공습',
  ],
  seats: [
    'seats,sièges,sitze,mandat,escaños,cadeiras,assentos,seggi,мандат,सीट',
    'مقعد,مقاعد,מושבים,מנדטים,席,석',
  ],
  votes: [
    'votes,elector,voix,grands électeurs,stimmen,wahlleute,votos,delegados,voti,głos,голос,выборщик,वोट',
    'صوت,أصوات,אלקטורים,קולות,票,選挙人,선거인단',
  ],
  jobs: [
    'jobs,emplois,postes,stellen,arbeitsplätz,empleos,empregos,miejsc pracy,рабочих мест',
    'وظيفة,משרות,岗位,職位,일자리',
  ],
  homes: [
    'homes,houses,households,maisons,foyers,häuser,haushalte,viviendas,casas,domów,домов',
    'منزل,בתים,户,戶,世帯,棟,가구',
  ],
} satisfies Record<string, WordList>;

export type Thing = keyof typeof WORDS;

export const isPeople = (thing: Thing) => /^(soldiers|hostages|children)$/.test(thing);

const PATTERNS = Object.entries(WORDS).map(([thing, [starts, parts]]) => ({
  thing: thing as Thing,
  pattern: new RegExp(anyOf(starts, parts), 'iu'),
}));
/** A noun comes within three words of its number, or some characters where there are no spaces. */
const NEAR_AFTER = /^(?:[^\p{sc=Han}\p{sc=Hiragana}\s]*\s){0,3}\S{0,14}/u;
const UNSPACED_REACH = 7;
/** Japanese and Korean put it first as often: 北朝鮮兵1万人. */
const UNSPACED = /^[\p{sc=Han}\p{sc=Hangul}]/u;

/** What a number counts, by the texts on its left and its right. */
export function thingBetween(left: string, right: string): Thing | undefined {
  if (!UNSPACED.test(right)) return firstIn(NEAR_AFTER.exec(right)?.[0] ?? '');
  return firstIn(right.slice(0, UNSPACED_REACH)) ?? firstIn(left.slice(-UNSPACED_REACH));
}

function firstIn(text: string): Thing | undefined {
  const found = PATTERNS.map(({ thing, pattern }) => ({ thing, at: text.search(pattern) }));
  return found.filter(({ at }) => at >= 0).sort((a, b) => a.at - b.at)[0]?.thing;
}
