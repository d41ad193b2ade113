import { UsageError } from '../../platform/errors/index.ts';
import { fieldQuery } from './fields.ts';
import { FIELDS, LONGEST_QUERY, type Query } from './query.ts';
import { hasWord } from './terms.ts';
import { reachOf } from './whole-names.ts';

type Token = '(' | ')' | '-' | 'OR' | 'AND' | Query;

const OPERATORS = new Map<string, Token>([
  ['OR', 'OR'],
  ['AND', 'AND'],
  ['NOT', '-'],
]);
/** A quotation mark inside a word is part of it, as in Hebrew's abbreviations. */
const OPENS = /^["“”„«»「]/;
const QUOTED = /^["“”„«»「]((?:[^"“”«»」]|(?<=[א-ת])"(?=[א-ת]))*)["“”«»」]/;
const FIELD = /^([a-zA-Z]+):/;
const BARE = /^[^\s()]+/;
/** Phones and word processors make a dash of it. */
const MINUS = /^[-–−][^\s)-]/;
const DEEPEST = 10;

function refuse(cause: string): never {
  throw new UsageError(`the query ${cause}`);
}

/**
 * Reads words, "phrases", `field:value`, `-` and parentheses. `OR` joins its two neighbours, and all else must hold
 * together. Throws a `UsageError` that says in plain words what is wrong.
 *
 * @example
 * parseQuery('entity:"Benjamin Netanyahu" place:IR OR place:LB -topic:sport');
 */
export function parseQuery(text: string): Query {
  if (text.length > LONGEST_QUERY)
    refuse(`has ${text.length} characters, and may have at most ${LONGEST_QUERY}`);
  const tokens = withWholeNames(tokensOf(text));
  if (tokens.length === 0) refuse('has no word');
  const query = allOf(tokens, 0);
  return tokens.length > 0 ? refuse('has a ) that closes nothing') : query;
}

function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  let rest = text.trim();
  const take = (length: number) => {
    const taken = rest.slice(0, length);
    rest = rest.slice(length);
    return taken;
  };
  const quoted = () => {
    const [whole, inside = ''] = QUOTED.exec(rest) ?? refuse('has a quotation mark that is not closed');
    take(whole.length);
    return inside;
  };
  const bare = () => take(BARE.exec(rest)?.[0].length ?? 0);

  for (; rest; rest = rest.trimStart()) {
    const [prefix = '', name = ''] = FIELD.exec(rest) ?? [];
    const field = FIELDS.find((each) => each === name.toLowerCase());
    const hasValue = /^[^\s/]/.test(rest.slice(prefix.length));
    if (/^[()]/.test(rest)) tokens.push(take(1) as Token);
    else if (MINUS.test(rest)) tokens.push(take(1).replace(/./, '-') as Token);
    else if (OPENS.test(rest)) {
      const phrase = quoted();
      if (hasWord(phrase)) tokens.push({ kind: 'phrase', text: phrase });
    } else if (field && (hasValue || name === field)) {
      take(prefix.length);
      const isQuoted = OPENS.test(rest);
      tokens.push(fieldQuery(field, isQuoted ? [quoted()] : bare().split(',')));
    } else if (hasValue && /^[a-z]+$/.test(name)) {
      refuse(`has the unknown field ${prefix} Put it in quotation marks, or use one of ${FIELDS.join(', ')}`);
    } else {
      const word = bare();
      if (hasWord(word)) tokens.push(OPERATORS.get(word) ?? { kind: 'words', text: word });
    }
  }
  return tokens;
}

/** Makes one token of a name beside an operator, which would cut `Joe Biden OR North Korea` into three clauses. */
function withWholeNames(tokens: Token[]): Token[] {
  const wordsFrom = (from: number, step: number): string[] => {
    const words: string[] = [];
    for (let token = tokens[from]; typeof token === 'object' && token.kind === 'words'; ) {
      words.push(token.text);
      token = tokens[from + step * words.length];
    }
    return words;
  };
  const join = (from: number, words: string[]) => {
    if (words.length > 1) tokens.splice(from, words.length, { kind: 'words', text: words.join(' ') });
  };
  for (let at = tokens.length - 1; at >= 0; at--) {
    if (tokens[at] !== 'OR' && tokens[at] !== '-') continue;
    const after = wordsFrom(at + 1, 1);
    join(at + 1, after.slice(0, reachOf(after, 'first')));
    const before = tokens[at] === 'OR' ? wordsFrom(at - 1, -1).reverse() : [];
    const name = before.slice(-reachOf(before, 'last'));
    at -= name.length;
    join(at, name);
  }
  return tokens;
}

/** These three take their tokens from the front of the list. */
function allOf(tokens: Token[], depth: number): Query {
  const clauses: Query[] = [];
  let goesOn = false;
  while (tokens.length > 0 && tokens[0] !== ')') {
    if (tokens[0] === 'AND' && clauses.length > 0) {
      tokens.shift();
      goesOn = false;
    }
    const isBare = tokens[0] !== '(';
    const [clause, last] = [anyOf(tokens, depth), clauses.at(-1)];
    if (goesOn && isBare && clause.kind === 'words' && last?.kind === 'words') last.text += ` ${clause.text}`;
    else clauses.push(clause);
    goesOn = isBare;
  }
  if (clauses.length === 0) refuse(depth > 0 ? 'has nothing after a (' : 'has a ) that closes nothing');
  return clauses.length === 1 ? (clauses[0] as Query) : { kind: 'all', of: clauses };
}

function anyOf(tokens: Token[], depth: number): Query {
  const choices = [termOf(tokens, depth)];
  while (tokens[0] === 'OR') {
    tokens.shift();
    choices.push(termOf(tokens, depth));
  }
  return choices.length === 1 ? (choices[0] as Query) : { kind: 'any', of: choices };
}

function termOf(tokens: Token[], depth: number): Query {
  if (depth > DEEPEST) refuse(`is nested more than ${DEEPEST} deep`);
  const token = tokens.shift();
  if (typeof token === 'object') return token;
  if (token === '-') return { kind: 'not', of: termOf(tokens, depth + 1) };
  if (token !== '(') refuse('needs a word on each side of OR and AND, and after - and NOT');
  const group = allOf(tokens, depth + 1);
  return tokens.shift() === ')' ? group : refuse('has a ( that is not closed');
}
