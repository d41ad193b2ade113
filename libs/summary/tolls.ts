/** The words for the counts that change most as a story runs. Reports of them often share no other word. */
const TOLLS = {
  dead: `kill|dead|died|death|toll|fatalit|mort[seio]|tué|décès|décédé|muert|fallecid|vittime|tote|todes|getötet|
    starben|doden|zabit|zginę|mrtv|zemřel|öl[düe]|hayatını|погиб|загиб|жертв|νεκρ|قت[يى]?ل|وفاة|کشته|הרוג|נהרג|मौत|मृत|
    死|遇难|罹難|사망|숨[지졌진]|เสียชีวิต`,
  injured: `injur|wounded|hurt|blessé|herid|ferid|ferit|verletzt|gewond|rann[iy]|zraněn|yaral|ранен|пострада|поранен|
    τραυματ|جريح|جرحى|مصاب|إصابة|زخمی|פצוע|נפצע|घायल|伤|傷|けが|부상|บาดเจ็บ`,
  missing: `missing|disparu|desaparecid|dispers[ie]|vermis|zaginion|kayıp|пропа[лв]|зникл|αγνοο|مفقود|נעדר|लापता|
    失踪|失联|行方不明|실종|สูญหาย`,
};

/** In scripts that have capitals, a word for a toll begins a word. */
const PATTERNS = Object.entries(TOLLS).map(
  ([toll, words]) => [toll, new RegExp(`(?<!\\p{LC})(?:${words.replace(/\s/g, '')})`, 'giu')] as const,
);

/** In characters. The word mostly follows its number, so one that goes before must be this much nearer. */
const REACH = { after: 30, before: 70, preferAfter: 12 };
const CLAUSE_END = /[,;،，、；]\s|[，、；]|\p{Nd}|\s(?:and|et|y|e|und|и|و)\s/u;

/** A sentence about the toll itself may give its first number at any distance. */
const ABOUT_THE_DEAD = /death toll|bilan (?:humain|provisoire|officiel)|число погибших|حصيلة (?:ال)?قتلى/iu;

/** Whether the number between these texts counts the dead, the injured or the missing. */
export function tollOf(before: string, after: string): string | undefined {
  const left = (before.split(CLAUSE_END).at(-1) ?? '').slice(-REACH.before);
  const right = (after.split(CLAUSE_END)[0] ?? '').slice(0, REACH.after);
  let nearest: { toll: string; distance: number } | undefined;
  for (const [toll, pattern] of PATTERNS) {
    const distances = [
      ...Array.from(right.matchAll(pattern), ({ index }) => index),
      ...Array.from(left.matchAll(pattern), ({ index }) => left.length - index + REACH.preferAfter),
    ];
    const distance = Math.min(...distances);
    if (distance < (nearest?.distance ?? Number.POSITIVE_INFINITY)) nearest = { toll, distance };
  }
  return nearest?.toll ?? (ABOUT_THE_DEAD.test(before) && !/\p{Nd}/u.test(before) ? 'dead' : undefined);
}
