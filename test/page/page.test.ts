import { describeInEachBrowser } from '../support/browser.ts';
import { absenceTests } from './absence.ts';
import { filterTests } from './filters.ts';
import { placeTests } from './place.ts';
import { readingTests } from './reading.ts';

// One file, so that each browser starts once.
describeInEachBrowser('the page', (open) => {
  for (const tests of [readingTests, placeTests, filterTests, absenceTests]) tests(open);
});
