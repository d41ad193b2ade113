import { expect, it } from 'vitest';
import { Names } from '../../libs/news/subjects/index.ts';
import { serveWith } from './fixtures/served.ts';

const [ID] = new Names().idsOf('Marta Brenovik');

async function desk(options = {}) {
  const about = {
    routine: false,
    countries: [],
    entities: [{ id: ID, name: 'Marta Brenovik', spellings: [] }],
  };
  const served = await serveWith(
    (writer) => writer.write('port', [{ title: 'Harbour master resigns' }], { about }),
    options,
  );
  return async (method: string, path: string, body?: unknown): Promise<any> => {
    const headers = { 'content-type': 'application/json', ...served.bearer };
    return (await served.request(`/api/v1/${path}`, { method, body: JSON.stringify(body), headers })).json();
  };
}

it('finds a story by an added spelling at once, until that is taken back', async () => {
  const send = await desk();
  const found = async () => (await send('GET', 'stories?q=entity:布雷诺维克')).items.map(({ id }: any) => id);
  expect(await found()).toEqual([]);
  expect(await send('POST', 'names', { name: 'Marta Brenovik', spellings: ['布雷诺维克'] })).toMatchObject({
    id: ID,
  });
  expect(await found()).toEqual(['port']);
  expect(await send('DELETE', `names/${ID}`)).toEqual({ items: [], next: null });
  expect(await found()).toEqual([]);
});

it('adds to what was said, and the later word counts', async () => {
  const send = await desk();
  await send('POST', 'names', { name: 'Marta Brenovik', spellings: ['Бреновик', 'the Captain'] });
  await send('POST', 'names', { name: 'Бреновик', not: ['The captain'], rename: 'Marta Orlo' });
  expect((await send('GET', 'names')).items).toEqual([
    { id: ID, name: 'Marta Orlo', spellings: ['Бреновик', 'Marta Brenovik'], not: ['The captain'] },
  ]);
});

it('refuses what cannot be, and says why', async () => {
  const send = await desk();
  const refusal = async (body: object) => (await send('POST', 'names', body)).error;
  await send('POST', 'names', { name: 'NATO', spellings: ['the Alliance'] });
  expect(await refusal({ name: 'Hamas', spellings: ['The Alliance'] })).toMatch(/was given to NATO/);
  expect(await refusal({ name: 'OTAN', not: ['NATO'] })).toMatch(/rename it first/);
  expect(await refusal({ name: ID })).toMatch(/say what it is called/);
  expect(await refusal({ name: 'NATO', spellings: ['?'] })).toMatch(/a letter or a digit/);
  expect((await send('DELETE', 'names/hamas')).error).toMatch(/has not been corrected/);
});
