import { anyOf } from './word-list.ts';

/** What is quoted by the minute: shares and their indexes, coins, currencies, gold and oil. */
const MARKET = new RegExp(
  anyOf(
    String.raw`stocks\b,stock (market|price|exchange),share price,shares (of|in|ro[sz]e|rise|f[ae]ll|jump|surg|soar|drop|sl[iu]|clos|trad),
    wall street(?! journal),dow\b,nasdaq,s&p,nikkei,hang seng,kospi,sensex,nifty,ftse,dax\b,cac ?40,ibex,ibovespa,wig ?20,
    bitcoin,bitcóin,btc\b,ethereum,dogecoin,crypto(currenc|monnaie),cripto(moeda|moneda),krypto(währ|walut),exchange rate,(gold|oil) price,brent\b,
    bourse\b,cours (de l'or|du pétrole),börse,aktie,(gold|öl)preis,wechselkurs,bolsas? (de|sube|cae|sobe|cai|fecha|cierra),cotiza,cotaç,
    dólar (hoy|hoje|blue|sobe|cai|fecha),giełd,kurs (walut|złot|dolar|euro),бирж,мосбирж,биткоин,биткойн,криптовалют,котировк,
    курс(ы|а|е)? (доллар|рубл|евро|валют),सेंसेक्स,निफ्टी,शेयर बाजार,बिटकॉइन,सोने (की कीमत|का भाव|के दाम)`,
    `بورصة,البورصات,بيتكوين,بتكوين,(سعر|أسعار) (الذهب|الدولار|النفط|الصرف),בורסה,ביטקוין,מניית,שער הדולר,
    股市,股价,股價,台股,港股,美股,A股,大盤,收盤,收盘,開盤,开盘,比特币,比特幣,汇率,匯率,金价,金價,油价,油價,
    株価,株式市場,日経平均,ダウ平均,相場,為替,ビットコイン,증시,주가[가는 ],코스피,코스닥,나스닥,다우,비트코인,환율`,
  ),
  'iu',
);

/** Whether a sentence is about a market. Its prices move all day, so two reports of them are no disagreement. */
export function isAboutMarket(text: string): boolean {
  return MARKET.test(text);
}
