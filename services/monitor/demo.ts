import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { DEMO_TAG } from '../../libs/events/index.ts';
import { counted } from '../../libs/platform/display/index.ts';
import { Failure, messageOf } from '../../libs/platform/errors/index.ts';
import type { Log } from '../../libs/platform/telemetry/index.ts';
import { type FeedEntry, nameFeeds } from '../../libs/sources/feed-list/index.ts';
import type { Runtime } from '../../libs/stream/index.ts';
import type { Resources } from './resources.ts';

const SOURCE = new URL('../../../demo/', import.meta.url);
const COUNTRIES = {
  'harbour-ledger.xml': 'GB',
  'meridian-dispatch.xml': 'US',
  'courrier-des-brumes.xml': 'FR',
  'faro-errante.xml': 'MX',
  'sada-almarafi.xml': 'TN',
  'hailan-daily.xml': 'SG',
};

/** How long the items take to appear. */
const PLAYING_TIME = 120_000;

const ITEM = /(?<! ) *<item>(?:(?!<item>).)*?<\/item>\n/gs;
const DATE = /(?<=<pubDate>)[^<]+/;

const dateOf = (item: string) => Date.parse(DATE.exec(item)?.[0] ?? '');

/**
 * Keeps fiction out of a store that only the configuration or a variable names: that is where real news goes.
 * Tells whether the demo has a store of its own, which lies in the data folder, as that is sure to be writable.
 */
export function chooseDemoStore(resources: Resources, flags: { data?: string; brokers?: string }): boolean {
  if (flags.brokers) return false;
  resources.useFolder(flags.data ?? join(resources.dataFolder, 'demo'));
  return flags.data === undefined;
}

/** The fictional feeds, as files that gain their items one by one, dated as if they had just been written. */
export class Demo {
  readonly #feeds: FeedEntry[];
  readonly #folder: string;
  readonly #texts = new Map(
    Object.keys(COUNTRIES).map((name) => [name, readFileSync(new URL(name, SOURCE), 'utf8')]),
  );
  readonly #dates = [...this.#texts.values()]
    .flatMap((text) => text.match(ITEM)?.map(dateOf) ?? [])
    .sort((a, b) => a - b);
  readonly #first = Math.min(...this.#dates);
  readonly #last = Math.max(...this.#dates);
  readonly #shift = Date.now() - this.#last;
  #timers: NodeJS.Timeout[] = [];

  constructor(dataFolder: string, { whole }: { whole: boolean }) {
    this.#folder = resolve(dataFolder, 'demo-feeds');
    this.#feeds = Object.entries(COUNTRIES).map(([name, country]) => ({
      url: join(this.#folder, name),
      country,
      tags: [DEMO_TAG],
    }));
    this.#showUntil(whole ? this.#last : this.#first);
  }

  /** Puts the feeds beside any that the store has, and gives their addresses. */
  async follow(resources: Resources, runtime: Runtime): Promise<Set<string>> {
    const addresses = await nameFeeds(runtime, this.#feeds);
    resources.telemetry.log.info(
      `following ${counted(addresses.size, 'feed')} of fictional news; the store is ${resources.storeName}`,
    );
    return addresses;
  }

  play(log: Log): void {
    const show = (date: number) => {
      try {
        this.#showUntil(date);
        if (date === this.#last) log.info('that is the last of the demo; Ctrl-C stops it');
      } catch (error) {
        log.error(messageOf(error));
      }
    };
    this.#timers = this.#dates.map((date, at) =>
      setTimeout(show, (at / (this.#dates.length - 1)) * PLAYING_TIME, date),
    );
  }

  close(): void {
    for (const timer of this.#timers) clearTimeout(timer);
  }

  #showUntil(date: number): void {
    const redated = (item: string) => item.replace(DATE, new Date(dateOf(item) + this.#shift).toUTCString());
    try {
      mkdirSync(this.#folder, { recursive: true });
      for (const [name, text] of this.#texts) {
        const path = join(this.#folder, name);
        writeFileSync(
          `${path}.new`,
          text.replace(ITEM, (item) => (dateOf(item) <= date ? redated(item) : '')),
        );
        renameSync(`${path}.new`, path);
      }
    } catch (error) {
      throw new Failure(`cannot write the demo's feeds to ${this.#folder}: ${messageOf(error)}`);
    }
  }
}
