import { z } from 'zod';
import { language } from '../../language/tags/settings.ts';
import { country, encoding, positiveDuration, timeZone } from '../../platform/settings/index.ts';

const text = z.string().trim().min(1);
const address = text.describe('A feed or a site, or a list of them. A web address, or the path of a file.');

export const feedEntrySchema = z.strictObject({
  url: address,
  name: text.optional().describe("The outlet's name; else the feed's title stands in."),
  publisher: text.optional().describe('Who owns the outlet. Its feeds count as one publisher.'),
  country: country.optional().describe("The outlet's country, as an ISO 3166 code."),
  lang: language.optional().describe('The language to expect: a hint for detection.'),
  tags: z.array(text).optional().describe('Labels that its articles carry.'),
  every: positiveDuration.optional().describe('The time between polls; else the interval adapts.'),
  encoding: encoding.optional().describe('Its encoding, where it declares none or a wrong one.'),
  timeZone: timeZone
    .optional()
    .describe('The zone of its dates that name none, such as Asia/Tokyo; else UTC.'),
});

export const feedListSettings = {
  feeds: z
    .array(z.union([address, feedEntrySchema]))
    .default([])
    .describe('Feeds, sites, lists of addresses and OPML files to follow, besides those of `feeds add`.'),
};
