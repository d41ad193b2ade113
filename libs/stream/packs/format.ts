// Part of the formats of the store and of the cache: once released, none of this is edited.

export const PACK_TABLES = `
  CREATE TABLE packs (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- never used again, so a copy in memory stays good
    size INTEGER NOT NULL,                -- of the values that it had when it was last written
    bytes BLOB NOT NULL
  );
  CREATE TABLE waste (
    pack INTEGER PRIMARY KEY,
    used INTEGER NOT NULL,                -- how much of the pack's size is still in use
    due INTEGER NOT NULL,                 -- the second by which it is to be written without the rest
    spans TEXT NOT NULL                   -- the rest: starts and lengths, with commas between
  );
  CREATE INDEX waste_by_due ON waste (due);`;

/**
 * A trigger that gives up the place of each row that is deleted or updated. A pack is due once half of it is
 * unused, and in any case after a day, so that what was removed does not stay for long.
 */
export function freeing(table: string, event: 'DELETE' | 'UPDATE'): string {
  const due = (used: string, otherwise: string) =>
    `iif(2 * (${used} - old.length) <= (SELECT size FROM packs WHERE id = old.pack), 0, ${otherwise})`;
  return `
    CREATE TRIGGER ${table}_${event.toLowerCase()} AFTER ${event} ON ${table} WHEN old.pack IS NOT NULL BEGIN
      DELETE FROM packs WHERE id = old.pack AND size = old.length;
      INSERT INTO waste
        SELECT id, size - old.length, ${due('size', 'unixepoch() + 86400')}, old.start || ',' || old.length
        FROM packs WHERE id = old.pack
        ON CONFLICT DO UPDATE
        SET used = used - old.length, due = ${due('used', 'due')}, spans = spans || ',' || excluded.spans;
    END;`;
}

/** What records and state have in common, for packs that are too small to teach it. Any change needs a new format. */
export const DICTIONARY = Buffer.from(
  [
    '{"specversion":"1.0","id":"","type":"crosswire.alert.fired","data":{"rule":"new-story","on":"new-story",',
    '"quote":{"text":"","reason":"Reported by 3 independent publishers, in English, and ","link":"http://',
    '127.0.0.1:8470/stories/","late":false,"demo":false}}{"kind":"claim","claim":{"id":"","status":"unsure",',
    '"absentFrom":[],"evidence":[{"text":"","translations":{"en":"","kind":"disputed","values":[{"value":',
    '"reports":[{"text":"","figure":"","basis":{"en":{"headlines":0,"teasers":1,"fullTexts":0}},',
    '{"stamp":"","nextId":,"learned":[],"figures":{}}"matches":[{"side":"en","id":,"probability":0.',
    '","position":1,"quotable":true,"hangs":false,"filler":0.0,"figures":0,"id":,"articleId":"","encoded":true}',
    '"stray":false,"strayOdds":-,"fullText":false,"side":"en","whole":true}{"storyId":"","number":,"versions":["',
    '"],"likeness":{"words":"","source":"","date":17"size":1,"first":17,"last":17,"grewAt":17,"grewAfter":',
    ',"apart":[],"imported":true,"sketches":[]}"provenance":{"replayed":true,"import":"","feed":"https://',
    '"textFrom":"teaser","seen":"","country":"","tags":[""],https://news.google.com/rss/articles/CBMi?oc=5',
    '"reason":{"how":"joined","match":{"probability":0.9,"nearest":"","meaning":0.,"words":0.,"names":0.',
    '"degradedArticles":0,"sample":{"en":[{"id":"","publisher":"","published":17,"depth":1}]},"queued":1,',
    '"parameters":"","unjudged":0,"compared":false,"untranslated":[{"text":"","from":"","to":"en","isTitle":true}],',
    '"shown":{"digest":""}}{"part":{"id":"","sentences":[["",]],"direction":""},"fullText":false,"seen":"',
    '{"specversion":"1.0","id":"","source":"urn:crosswire","subject":"","time":"","datacontenttype":',
    '"application/json","type":"crosswire.story.created","type":"crosswire.story.revised","data":{"id":"',
    '{"kind":"head","story":{"id":"","revision":1,"status":"open","mergedFrom":[],"openedAt":"","updatedAt":"',
    '","languages":["en"],"publishers":1,"coverage":{"en":{"articles":1,"publishers":1,"fullTexts":0,',
    '"firstPublished":""}},"degraded":false,"about":{"topic":"politics","routine":false,"countries":[],',
    '"entities":[{"id":"","name":"","spellings":[""]}]},"follows":[],"title":{"en":{"text":"","lang":"en",',
    '"articleId":"","source":"","url":"https://www."}},"summary":{"en":[{"text":""}]},"comparison":{"shared":[],',
    '"only":{}},"figures":[],"changes":{"articlesAdded":[""],"articlesRemoved":[],"languagesJoined":["en"],',
    '"claimsAdded":[],"claimsConfirmed":[],"claimsRemoved":[],"figuresRevised":[]},"trimmed":false,',
    '"backfill":false,"articles":[{"id":""}],"claims":[]}},"at":"","vectors":{"encoder":"',
    '{"kind":"article","article":{"id":"","title":"","text":"","lang":"en","source":"","url":"https://www.',
    '.com/news/.html","published":"2026-01-01T00:00:00.000Z","publisher":"","reason":{"how":"opened"},',
    '"backfill":true,"import":""},"meaning":{"encoder":"paraphrase-multilingual-MiniLM-L12-v2+news-1",',
    '"headline":"","lead":"',
  ].join(''),
);
