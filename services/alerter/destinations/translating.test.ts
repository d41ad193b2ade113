import { expect, it, onTestFinished, vi } from 'vitest';
import { translatingFor } from './translating.ts';

it('holds no alert of a burst for longer than one alone, however many wait before it', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: 0 });
  const timeout = vi.spyOn(AbortSignal, 'timeout');
  onTestFinished(() => {
    vi.useRealTimers();
    timeout.mockRestore();
  });
  const translated = translatingFor('en', {
    async translate({ text }) {
      if (text === 'conocido') return 'known';
      vi.setSystemTime(Date.now() + 2500);
      return 'slow';
    },
    close() {},
  });
  async function post(text: string, destination: string, firedAt: number) {
    const line = { rule: 'all', link: 'http://localhost/', publishers: 1, quote: { text, lang: 'es' } };
    const [alert] = await translated([line], destination, firedAt, new AbortController().signal);
    return alert?.quote;
  }

  await post('lento', 'desk', 0);
  await post('lento', 'desk', 0);
  expect(await post('conocido', 'desk', 0)).toMatchObject({ translations: { en: 'known' } });
  await post('conocido', 'desk', 4000);
  await post('conocido', 'chat', 0);
  expect(timeout.mock.calls.flat()).toEqual([5000, 2500, 0, 4000, 5000]);
});
