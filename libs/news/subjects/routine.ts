import { fold } from '../../language/text/index.ts';

/** How headlines announce what comes on schedule. Few labelled articles are routine, and most languages have none. */
const FORMULAS = {
  horoscopes: `horoscop|horoskop|oroscopo|zodiac|zodiak|sternzeichen|tarot|rashifal|panchang|signos|burç yorum|гороскоп|зодиак|राशिफल|पंचांग|राशियों
    |अंक ज्योतिष|برجك|حظك اليوم|توقعات الأبراج|הורוסקופ|星座|生肖|運勢|运势|占い|운세`,
  lotteries: `lottery result|winning numbers|lotto|loteria|lotofácil|mega-sena|quina concurso|euromillion|eurojackpot|powerball|mega millions
    |résultat du tirage|gewinnzahlen|тираж лотереи|開獎|开奖|獎號|当選番号|로또|اللوتو|לוטו`,
  listings: `how to watch|where to watch|what time is|what time does|what channel|tv channel|live stream|tv schedule|kick-off time|start time
    |quelle heure|quelle chaîne|programme tv|programme télé|onde assistir|que horas|escalações|dónde ver|a qué hora|dove vedere|orari e
    |im tv|livestream|live-stream|übertragung|wer zeigt|tv-programm|gdzie oglądać|gdzie obejrzeć|o której|transmisja|saat kaçta|hangi kanalda
    |где смотреть|во сколько|прямая трансляция|де дивитися|القنوات الناقلة|القناة الناقلة|موعد مباراة|بث مباشر|مباريات اليوم|कब और कहां|लाइव स्ट्रीमिंग
    |放送予定|試合開始時間|テレビ放送|視聴方法|直播線上看|轉播|중계 일정|경기시간`,
  prices: `price today|rate today|prices today|rates today|exchange rate today|cotação|dólar hoje|precio del dólar|kursy walut|ceny paliw|курс доллара
    |курс валют|курсы валют|سعر الذهب|أسعار الذهب|سعر الدولار|أسعار العملات|سعر صرف|أسعار الخضروات|ताजा भाव|ताजा रेट|पेट्रोल-डीजल|今日金价|中间价|汇率中间|為替|大引け|寄り付き|마감시황`,
  forecasts: `weather forecast|weather today|today's weather|météo du|prévisions météo|previsão do tempo|el tiempo en|el tiempo hoy|meteo|wetter heute
    |wettervorhersage|prognoza pogody|pogoda na|hava durumu|прогноз погоды|погода на|погода в|حالة الطقس|طقس اليوم|درجات الحرارة|مواقيت الصلاة|תחזית|מזג האוויר
    |का मौसम|天气预报|天氣預報|の天気|天気予報|날씨`,
  pastimes: `wordle|crossword|connections hints|strands hints|quiz|sudoku|kreuzworträtsel|mots croisés|krzyżówka|クイズ|퀴즈|on this day|какой праздник
    |какой сегодня праздник|народные приметы|resumo da novela|resumo do capítulo|あらすじ`,
  offers: `promo code|coupon|best deals|% off|black friday deal|bon plan|code promo|cupom|gutschein|schnäppchen|kod rabatowy|промокод|買1送1|買一送一
    |betting tips|best bets|odds, |palpites|pronostic|pronóstico`,
};

let formulas: string[] | undefined;

export function hasFormula(title: string): boolean {
  formulas ??= Object.values(FORMULAS).flatMap((list) => list.replaceAll('\n    ', '').split('|').map(fold));
  const folded = fold(title);
  return formulas.some((formula) => folded.includes(formula));
}
