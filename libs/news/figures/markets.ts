import type { Mention } from './mentions.ts';
import { anyOf } from './word-list.ts';

const MOVES =
  'ro[sz]e|rise|f[ae]ll|jump|surg|soar|drop|sl[iu]|clos|trad|gain|climb|plung|tumbl|s[ai]nk|up\\b|down\\b';

/** What is quoted by the minute: shares and their indexes, coins, currencies, gold and oil. */
const MARKET = new RegExp(
  anyOf(
    String.raw`(us|asian|european|global|tech) stocks\b,stock (market|price|exchange),share price,shares (of|in|${MOVES}),
    wall street(?! journal),dow\b,nasdaq,s&p,nikkei,hang seng,kospi,sensex,nifty,ftse,dax\b,cac ?40,ibex,ibovespa,wig ?20,
    bitcoin,bitcóin,btc\b,ethereum,dogecoin,crypto(currenc|monnaie),cripto(moeda|moneda),krypto(währ|walut),exchange rate,(gold|oil) price,
    brent (crude|oil),en bourse,bourse de paris,cours (de l'or|du pétrole),börse,aktien?\b,aktien(kurs|m[aä]rkt),(gold|öl)preis,wechselkurs,
    bolsas? (de valores|sube|cae|sobe|cai|fecha|cierra),cotización del,cotação d,dólar (hoy|hoje|blue|sobe|cai|fecha),borsa,piazza affari,
    giełd,kurs (walut|złot|dolar|euro),бирж(?!. труда),мосбирж,биткоин,биткойн,криптовалют,котировк,курс(ы|а|е)? (доллар|рубл|евро|валют),
    주가[가는 ],다우 ?(존스|지수),सेंसेक्स,निफ्टी,शेयर बाजार,बिटकॉइन,सोने (की कीमत|का भाव|के दाम)`,
    `بورصة,البورصات,بيتكوين,بتكوين,(سعر|أسعار) (الذهب|الدولار|النفط|الصرف),בורסה,ביטקוין,מניית,שער הדולר,
    股市,股价,股價,台股,港股,美股,A股,大盤,收盤,收盘,開盤,开盘,比特币,比特幣,汇率,匯率,金价,金價,油价,油價,
    株価,株式市場,日経平均,ダウ平均,相場,為替,ビットコイン,증시,코스피,코스닥,나스닥,비트코인,환율`,
  ),
  'iu',
);

/** From here up a sum is a fine, a theft or a deal, and no price, but in currencies whose unit is very small. */
const DEAREST = 1e6;

/** Whether a sentence is about a market. Its prices move all day, so two reports of them are no disagreement. */
export function isAboutMarket(text: string): boolean {
  return MARKET.test(text);
}

export function mayBePrice({ fate, thing, value, unit }: Mention): boolean {
  return !fate && !thing && (value < DEAREST || unit === 'won' || unit === 'yen');
}
