/** What the news calls places, and the published tables do not. A space in a name is written `_`. */
export const MORE_NAMES: Record<string, string> = {
  ar: `US أمريكا أميركا أميركي أمريكي البيت_الأبيض; GB إنجلترا إنجليزي; AE الإمارات; SA السعودية; PS الضفة; KR كوري_جنوبي;
    KP كوري_شمالي بيونغ_يانغ; SY سورية; UA/crimea القرم; PS/rafah رفح; IL/tel-aviv تل_أبيب; IL/jerusalem القدس`,
  de: `US Amerika Amerikaner Weiße_Haus; PS Palästina palästinensisch Palästinenser Westjordanland; PS/gaza Gazastreifen;
    UA/crimea Krim; RU Kreml Russe; DE Deutsche Bundestag Bundesregierung; GB Brite englisch`,
  en: `US USA America White_House Pentagon; RU Kremlin; AE UAE; NL Dutch; CD DRC DR_Congo; KR S_Korea; KP N_Korea DPRK;
    TR Turkish Türkiye; PH Filipino Philippine; CZ Czech_Republic; UA/kyiv Kyiv Kiev; UA/odesa Odessa; GB/newcastle-upon-tyne Newcastle; IN/new-delhi Delhi`,
  es: 'US EE_UU Casa_Blanca; RU Kremlin; UA/crimea Crimea',
  fa: 'US آمریکا امریکا; GB انگلیس; PS فلسطین کرانه_باختری; SA عربستان; AE امارات; RU روس; TR ترکیه',
  fr: `US USA Maison_Blanche; RU Kremlin; UA/crimea Crimée; CD RDC; FR français Élysée; DE allemand; NL néerlandais;
    KP nord-coréen; KR sud-coréen`,
  he: 'US אמריקני אמריקה הבית_הלבן; IL צה"ל; IR אירן; GB אנגליה; KP צפון_קוריאה; KR דרום_קוריאה; SA סעודיה',
  hi: `US अमेरिका अमेरिकी अमरीका; GB ब्रिटेन ब्रिटिश; IN भारतीय इंडिया; IL इजरायल इजराइल इसराइल; PS फिलिस्तीन फलस्तीन; PK पाक;
    CA कनाडाई; ZA साउथ_अफ्रीका; IN/uttar-pradesh यूपी; IN/new-delhi दिल्ली; AE यूएई`,
  it: 'US USA Usa statunitens Casa_Bianca; RU Cremlino; UA/crimea Crimea',
  ja: 'KP 北朝鮮; KR 韓国; US 米軍 全米; AU 豪州',
  ko: `US 백악관 미군 한미; KR 한국 우리나라; KP 북한; AU 호주; TR 터키; UA 우크라; PS 팔레스타인; SA 사우디; PS/gaza 가자지구;
    UA/kyiv 키이우; UA/crimea 크림반도; ZA 남아공`,
  pl: `US USA Stanów_Zjednoczonych Stanach_Zjednoczonych amerykański Amerykanie Ameryka Biały_Dom; GB brytyjski angielski Anglia; DE Niemiec Niemczech; RU Kreml Rosjanie;
    IT Włoch Włoszech; HU Węgier; PL Polak Polacy; UA Ukraińcy Ukraińców; CN chiński; IR irański; IN indyjski;
    PS Palestyna palestyński; PS/gaza Gazy Gazie; RU/kursk kurski; KP północnokoreański; UA/crimea Krym; BR brazylijski`,
  pt: 'US americano Casa_Branca; RU Kremlin; IR Irã Irão; IL israelense; BR/rio-de-janeiro Rio; UA/crimea Crimeia',
  ru: `RU РФ Кремль россиян российский; PS/gaza Газе Газы Газу; UA ВСУ; KP КНДР северокорейский; CN КНР; DE ФРГ немецкий; AE ОАЭ; US Белый_дом Пентагон;
    UA/crimea Крым; MD Молдавия; BY Белоруссия`,
  tr: 'US Amerikan Beyaz_Saray; RU Kremlin; UA/crimea Kırım',
  uk: `US США американський Білий_дім; GB Британія британський; RU РФ Кремль росіян; UA ЗСУ; KP КНДР; DE ФРН; PS Палестина;
    UA/crimea Крим`,
  zh: `US 美军 美方 美媒 白宫 美軍 白宮 中美; CN 我国 中方; RU 俄军 俄方 俄媒 俄国 俄軍 俄國; UA 乌军 乌方 烏軍 俄乌 俄烏; IL 以军 以軍;
    KP 北韓 北韩; KR 南韓 南韩; AU 澳洲; SA 沙特; ID 印尼; TW 台湾 臺灣 台灣; HK 香港; MO 澳门 澳門; AE 阿联酋`,
};

/** Headlines in these languages write a country as one character. */
export const INITIALS: Record<string, string> = {
  ja: '米US 露RU 韓KR',
  ko: '美US 中CN 日JP 北KP 韓KR 英GB 佛FR 獨DE 러RU',
  zh: '俄RU',
};

/** Names of places that in the news are more often everyday words, or the names of people. */
export const NO_PLACES: Record<string, string> = {
  Arab: 'مدينة شمالي شمال عين جزيرة ميدان أمور صهيون بنين سيول في وان مركزي ساري آمل',
  Cyrl: 'Владимир Володимир Виктория Виктор Пол слова Марка Находка',
  Deva: 'तुला नारा हवाई सारी मी पारा उत्तरी माली गया',
  Hans: '自由 胜利 勝利 天安 光明 北海 万象 萬象 桥镇 德州 丰田 豐田 汉堡 漢堡 大同 中山 长安 長安 朝阳 和平',
  Hebr: 'עדן ציון אמור מרכזי קום מסרו פרו לוד',
  Jpan: '自由 勝利 金山 北区 コーチ レオン 大和 中央 大同 中山',
  Kore: '나라 가자 거제 구미 블라디미르 알자지라 고양 진주 광명 양산 구리 경주 수단 오만 가나 말리 전주 상주 공주 시리',
  Latn: `Kennedy Douglas Chandler Charlotte Madison Victoria Vitória Vladimir Lincoln Jackson Gilbert Nancy Pereira León
    Santos Toyota Latina Reading Mobile Independence Enterprise Aurora Paradise Surprise Mesa Irving Henderson
    Hamilton Nelson Kara Van Batman Banan Hamm Essen Halle Hagen Para Salvador Natal Serra Bello Cork Tours Nice`,
  fr: 'Dominique Réunion Maurice',
  pl: 'Dominika Kuba Kogi',
};
