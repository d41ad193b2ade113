import { type Article, articleId, topics } from '../../libs/events/index.ts';
import type { ArticleRow } from '../../libs/sources/archives/index.ts';
import type { Message, PublishOptions, Runtime } from '../../libs/stream/index.ts';

const BATCH = { articles: 256, characters: 2_000_000 };

/** Rows that trickle in, as from a pipe, wait no longer than this for others to be written with. */
const LINGER = 50;

/** Writes the articles to their topic, in order, and tells how many are written after each batch. */
export async function publishArticles(
  runtime: Runtime,
  rows: AsyncIterable<Pick<ArticleRow, 'article'>>,
  { onWritten, ...options }: PublishOptions & { onWritten(count: number): void },
): Promise<number> {
  let batch: Message<Article>[] = [];
  let characters = 0;
  let written = 0;
  let writing = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;

  function flush(): Promise<void> {
    const messages = batch;
    clearTimeout(timer);
    [batch, characters, timer] = [[], 0, undefined];
    writing = writing.then(async () => {
      if (messages.length > 0) await runtime.publish(topics.articles, messages, options);
      written += messages.length;
      onWritten(written);
    });
    return writing;
  }

  try {
    for await (const { article } of rows) {
      await writing;
      batch.push({ key: articleId(article), value: article });
      characters += article.text?.length ?? 0;
      if (batch.length >= BATCH.articles || characters >= BATCH.characters) await flush();
      // A failure stays in `writing`, and is thrown by the next wait for it.
      else timer ??= setTimeout(() => flush().catch(() => {}), LINGER);
    }
  } finally {
    await flush();
  }
  return written;
}
