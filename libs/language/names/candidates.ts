import { fold, isStopWord } from '../text/index.ts';
import { inflectionOf } from './inflection.ts';
import { placesIn } from './places.ts';
import { adjoin, type Token, tokensIn } from './tokens.ts';

/** The characters in which Chinese writes the sounds of foreign names, simplified and traditional. */
const SOUND_CHARACTERS = `尔爾斯拉亚亞克特阿巴里馬马利德布加卡羅罗尼西納纳達达瓦萨薩塔科格维維托蘭兰夫多姆比普雷波伊奧奥勒哈哥安堡塞洛诺諾
埃基鲁魯曼內内贝貝那伦倫茨库庫卢盧沙莱萊迪帕顿頓坦烏乌伯赫威蘇苏吉古索士兹茲林法戈什沃莫杜梅图圖蒂福希韋韦雅恩米博敦蒙摩约約努瓜華华
弗坎丹菲隆提溫温奇森耶本贾賈班皮切霍喀根朗密扎穆丁凯凱列荷文墨纽紐彼登夏金涅艾佩杰桑泰漢汉傑奈辛赖賴门門锡錫恰谢謝松瑪玛肯佛麥麦撒甘
宁寧罕费費黎瑞昂潘宾賓揚扬捷因泽澤厄翰乔喬胡瑙邁迈尤陀冈岡佐廷拜訥讷柏连連嘉齐齊祖瑟季娜京盖蓋汗孟劳勞舍彻徹亨朔川妮莉丽麗蕾琳芬澳欧歐
勃詹逊遜史考寇柯腾騰贺賀锦宋娃莎奎裴甫龙龍`;
const HAN_NAME = new RegExp(`[${SOUND_CHARACTERS.replaceAll('\n', '')}]{2,12}`, 'g');
/** The commonest Chinese family names that are seldom other words. A given name of two characters follows. */
const CHINESE_NAME =
  /[习習李王张張刘劉陈陳杨楊赵趙吴吳孙孫朱郭郑鄭蔡韩韓赖賴邓鄧冯馮蒋蔣彭尹]\p{sc=Han}{2}/gu;
/** In letters: a Korean family name and two syllables, or a sound that Korean has mostly in foreign words. */
const KOREAN_NAME = /^[김이박최정윤한문조강오홍]..$/;
const FOREIGN_IN_KOREAN =
  /[\u110f\u1111]|[\u1103\u1107\u1109\u110c\u110e\u1110\u1112]\u1173|^\u1105|\u11af\u1105|[\u1102\u1105\u1109]\u1163|\u1166/;
/** No name is longer, in letters. */
const LONGEST = 30;

/** A word that may be part of a name. */
export interface Candidate {
  start: number;
  end: number;
  /** As it is written, and without each prefix or ending that it may have. */
  forms: string[];
  /** Whether its script or a capital marks it. Arabic, Hebrew, Hindi and Korean write a name as any other word. */
  marked: boolean;
  /** Whether it directly follows the candidate before it. */
  continues: boolean;
}

/** The words of a text that may be names. Places are left out, since `placesIn` knows them for what they are. */
export function candidatesIn(text: string, lang: string, places = placesIn(text, lang)): Candidate[] {
  const inPlace = new Uint8Array(text.length);
  for (const { start, end } of places) inPlace.fill(1, start, end);
  const candidates: Candidate[] = [];
  let last: Token | undefined;
  for (const token of tokensIn(text).flatMap((each) => partsOf(each, lang))) {
    const { text: word, start, end, kind } = token;
    if (word.length < 2 || word.length > LONGEST || /^\p{Ll}/u.test(word)) continue;
    if ((inPlace[start] && inPlace[end - 1]) || isStopWord(word.toLowerCase(), lang)) continue;
    const forms = kind === 'word' ? formsOf(word, lang).filter(mayBeName) : [word];
    if (forms.length === 0) continue;
    const marked = kind !== 'word' || /^\p{Lu}/u.test(word);
    candidates.push({
      start,
      end,
      forms,
      marked,
      continues: last !== undefined && adjoin(text, last, token),
    });
    last = token;
  }
  return candidates;
}

function partsOf(token: Token, lang: string): Token[] {
  if (token.kind !== 'han') return [token];
  // Japanese does not say these characters as Chinese does, but writes Chinese names in them.
  const patterns = lang === 'zh' ? [HAN_NAME, CHINESE_NAME] : [CHINESE_NAME];
  return patterns
    .flatMap((pattern) => [...token.text.matchAll(pattern)])
    .sort((a, b) => a.index - b.index)
    .map(({ 0: text, index }) => ({
      ...token,
      text,
      start: token.start + index,
      end: token.start + index + text.length,
    }));
}

function formsOf(word: string, lang: string): string[] {
  const folded = fold(word);
  const inflection = inflectionOf(lang);
  const stems = inflection
    .stemsOf(folded)
    .filter((stem) => stem !== folded && inflection.isNoun(folded, stem));
  return [word, ...stems];
}

function mayBeName(word: string): boolean {
  if (!/^\p{sc=Hangul}/u.test(word)) return true;
  return KOREAN_NAME.test(word) || FOREIGN_IN_KOREAN.test(word.normalize('NFD'));
}
