import { describeInEachBrowser } from '../support/browser.ts';
import { absenceTests } from './absence.ts';
import { deskTests } from './desk.ts';
import { feedTests } from './feeds.ts';
import { filterTests } from './filters.ts';
import { phoneTests } from './phone.ts';
import { placeTests } from './place.ts';
import { readingTests } from './reading.ts';

// One file, so that each browser starts once.
describeInEachBrowser('the page', (open) => {
  for (const tests of [readingTests, placeTests, filterTests, absenceTests, deskTests, feedTests, phoneTests])
    tests(open);
});
