import { expect, it } from 'vitest';
import { send, source, table, valuesOf } from './stages.ts';
import type { Connect } from './suite.ts';

export function topicCases(world: () => Promise<Connect>): void {
  it("gives another process a key's records in the order of their publishing", async () => {
    const connect = await world();
    const numbers = Array.from({ length: 600 }, (_, i) => i);
    const writer = await connect();
    await send(writer, 'a', ...numbers);
    await send(writer, 'b', -1);
    const reader = await connect();
    expect(await valuesOf(reader, source, 'a')).toEqual(numbers);
    expect(await valuesOf(reader, source, 'b')).toEqual([-1]);
  });

  it('reads nothing from a topic that nobody has written', async () => {
    const runtime = await (await world())();
    expect(await valuesOf(runtime, source)).toEqual([]);
  });

  it('passes over a record that does not fit the schema', async () => {
    const runtime = await (await world())();
    await send(runtime, 'a', 1, 'two', 3);
    expect(await valuesOf(runtime, source)).toEqual([1, 3]);
  });

  it('follows from the end until the signal', async () => {
    const connect = await world();
    const [reader, writer] = [await connect(), await connect()];
    await send(writer, 'a', 1);
    const after = await reader.end(source);
    const abort = new AbortController();
    const seen: unknown[] = [];
    await send(writer, 'a', 2);
    for await (const { value } of reader.read(source, { after, follow: true, signal: abort.signal })) {
      seen.push(value);
      if (value === 2) await send(writer, 'a', 3);
      else abort.abort();
    }
    expect(seen).toEqual([2, 3]);
  });

  it('resumes after the last record that was read', async () => {
    const runtime = await (await world())();
    await send(runtime, 'a', 1, 2, 3);
    const after: Record<number, string> = {};
    for await (const { value, partition, offset } of runtime.read(source, { follow: false })) {
      after[partition] = offset;
      if (value === 2) break;
    }
    const rest = [];
    for await (const { value } of runtime.read(source, { after, follow: false })) rest.push(value);
    expect(rest).toEqual([3]);
  });

  it('ends a table with the latest value of each key, null for one removed', async () => {
    const runtime = await (await world())();
    const writes = [
      ['a', 1],
      ['b', 2],
      ['a', 3],
      ['b', null],
    ] as const;
    await runtime.publish(
      table,
      writes.map(([key, value]) => ({ key, value })),
    );
    const latest = new Map();
    for await (const { key, value } of runtime.read(table, { follow: false })) latest.set(key, value);
    expect(Object.fromEntries(latest)).toEqual({ a: 3, b: null });
  });
}
