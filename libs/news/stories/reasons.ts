import type { JoinReason } from '../../events/index.ts';

/** Why an article is in its story, in plain words. `nameOf` says how to refer to another of its articles. */
export function describeReason(
  { how, from, match, copyOf }: JoinReason,
  nameOf: (articleId: string) => string = (id) => id,
): string {
  const parts = [
    {
      opened: 'opened the story',
      joined: 'joined',
      merged: `came with story ${from}, ${match ? 'which merged into this one' : 'which an analyst merged'}`,
      regrouped: `moved here from story ${from}, when the stories were grouped again`,
      moved: `an analyst took it out of story ${from}`,
    }[how],
  ];
  if (match) {
    const { probability, nearest, meaning, words, names } = match;
    const grounds = [
      meaning === undefined ? 'without the model' : `meaning ${meaning.toFixed(2)}`,
      `words ${words.toFixed(2)}`,
      `names ${names.toFixed(2)}`,
    ];
    parts.push(
      `${Math.min(99, Math.round(probability * 100))}% likely the same event (${grounds.join(', ')})`,
      `nearest to ${nameOf(nearest)}`,
    );
  }
  if (copyOf) parts.push(`a copy of ${nameOf(copyOf)}`);
  return parts.join('; ');
}
