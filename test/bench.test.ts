import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { crosswire } from './support/cli.ts';
import { temporaryFolder } from './support/folders.ts';
import { describeWithModel } from './support/model.ts';
import { inventedNews } from './support/news.ts';

describeWithModel('bench', () => {
  it('reports the usual passes, and gives the peer the same articles', async () => {
    const cwd = temporaryFolder();
    const peer =
      'console.log(JSON.stringify({ seconds: require("fs").readFileSync(process.argv[2], "utf8").split("\\n").length - 1 }))';
    writeFileSync(join(cwd, 'peer.cjs'), peer);
    const flags = ['--limit', '10', '--rate', '100', '--peer', `${process.execPath} peer.cjs`, '--json'];
    const [report] = (await crosswire(['bench', '-', ...flags], { cwd, input: inventedNews(30) })).rows();
    expect(report).toMatchObject({ articles: 10, peerSeconds: 10 });
    expect(report.throughput.map(({ what }: any) => what)).toEqual([
      'clustering',
      'pipeline',
      'embed',
      'cluster',
      'summarizer',
      'alerter',
    ]);
    expect(report.latency.at(-1)).toMatchObject({ what: 'all', articles: 10 });
  });
});

describe('bench, on saved documents', () => {
  it('names a feed that is not read as its list expects, and counts the others', async () => {
    const cwd = temporaryFolder();
    writeFileSync(
      join(cwd, 'feed.xml'),
      '<rss><channel><item><title>Bridge shut</title></item></channel></rss>',
    );
    const rows = ['Bridge shut', 'Bridge open'].map((firstTitle) => ({
      file: 'feed.xml',
      items: 1,
      firstTitle,
    }));
    writeFileSync(join(cwd, 'list.jsonl'), rows.map((row) => JSON.stringify(row)).join('\n'));
    const { stdout } = await crosswire(['bench', 'list.jsonl', '--passes', 'feeds'], { cwd });
    expect(stdout).toMatch(/^feed.xml +title is "Bridge shut", not "Bridge open"$/m);
    expect(stdout).toMatch(/^ +files +of\nread as expected +1 +2$/m);
  });
});
