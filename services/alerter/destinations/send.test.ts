import { expect, it, vi } from 'vitest';
import { post } from '../../../libs/platform/http/index.ts';
import { send } from './send.ts';
import { destinationSchema } from './settings.ts';

// Only a server on another machine can be impersonated, and tests reach none.
vi.mock('../../../libs/platform/http/post.ts');

const SIGN_IN = '\n<!DOCTYPE html><title>Grand Hotel</title><form>Your room number</form>';

function sendTo(url: string, text: string) {
  vi.mocked(post).mockResolvedValue({ status: 200, headers: { 'content-type': 'text/html' }, text });
  return send({ body: '{}' }, destinationSchema.parse({ type: 'webhook', url }), { timeout: 1000 });
}

it.each([SIGN_IN, '<meta http-equiv="refresh" content="0; url=/login">'])(
  "takes a network's sign-in page for no delivery: %j",
  (page) => expect(sendTo('http://desk.invalid/hook', page)).rejects.toThrow(/sign-in page/),
);

it.each([
  ['http://desk.invalid/hook', 'ok'],
  ['http://desk.invalid/hook', '{"echo":"<html> is thirty-five"}'],
  ['https://desk.invalid/hook', SIGN_IN],
  ['http://localhost:8080/hook', SIGN_IN],
  ['http://[::1]/hook', SIGN_IN],
])('believes %s when it answers %j', (url, text) => expect(sendTo(url, text)).resolves.toBeUndefined());
