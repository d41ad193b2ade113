import { type Command, InvalidArgumentError } from 'commander';

/** The settings that the flags of `addMethodFlags` give, for `action`. */
export const METHOD_FLAGS = {
  method: 'method',
  vectors: 'vectors',
  similarity: 'similarity',
  strategy: 'strategy',
  wordVectors: 'wordVectors',
};

function addVecFile(given: string, files: Record<string, string> = {}): Record<string, string> {
  const [, lang, path] = /^([a-z]{2,3})(?:[-_]\w+)?=(.+)$/i.exec(given) ?? [];
  if (!lang || !path) throw new InvalidArgumentError('Expected a language and a file, such as fr=fr.vec.');
  return { ...files, [lang.toLowerCase()]: path };
}

/** The flags that choose how a summary is made. */
export function addMethodFlags(command: Command): Command {
  return command
    .option('--method <name>', 'coverage (the default), pagerank, centroid, lead, textrank or lexrank')
    .option('--vectors <kind>', 'for pagerank and centroid: encoder, mean, tfidf, idf or sif')
    .option('--similarity <kind>', 'for pagerank: cosine (the default) or wmd')
    .option('--strategy <a|b>', 'a (the default) skips foreign sentences; b takes the nearest in their place')
    .option(
      '--word-vectors <lang=file>',
      'a .vec file of aligned vectors; once for each language',
      addVecFile,
    );
}
