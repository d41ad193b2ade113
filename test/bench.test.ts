import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { crosswire } from './support/cli.ts';
import { temporaryFolder } from './support/folders.ts';
import { describeWithModel } from './support/model.ts';
import { inventedNews } from './support/news.ts';

describeWithModel('bench', () => {
  it('reports every pass, and gives the peer the same articles', async () => {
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
