import { constants, type Stats } from 'node:fs';
import { type FileHandle, mkdir, open, rename, rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { type Dispatcher, EnvHttpProxyAgent, fetch } from 'undici';
import { codeOf, Failure, messageOf } from '../../platform/errors/index.ts';
import { basicAuthorization, withoutLogin } from '../../platform/http/index.ts';
import { formatBytes } from '../../platform/settings/index.ts';
import { type ModelFile, sha256Of } from './file.ts';

/** The Hugging Face client's default for HF_HUB_DOWNLOAD_TIMEOUT. */
const SILENCE_SECONDS = 10;

/** A line that breaks more often than this is not worth waiting for. What has arrived is kept. */
const MAX_ATTEMPTS = 20;

export interface DownloadOptions {
  /** Told how many bytes of the file are on disk. */
  onBytes?(count: number): void;
  signal?: AbortSignal;
}

/**
 * Downloads a file, which appears at `path` only when it is whole and has the right hash. Until then it is
 * `path.part`, which a later call resumes. Processes that race need no lock: all write the same bytes at the
 * same places, and none begins past the end.
 */
export async function download(url: string, path: string, file: ModelFile, options: DownloadOptions = {}) {
  const silence = (Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT) || SILENCE_SECONDS) * 1000;
  let dispatcher: Dispatcher | undefined;
  try {
    dispatcher = new EnvHttpProxyAgent({ headersTimeout: silence, bodyTimeout: silence, proxyTunnel: false });
    await mkdir(dirname(path), { recursive: true });
    const transfer = { ...options, url, file, dispatcher };
    const first = await downloadPart(path, transfer);
    // The fault may lie in what an earlier run left, so that earns one fresh start.
    const intact = first.intact || (first.resumed && (await downloadPart(path, transfer)).intact);
    if (!intact) throw new Failure('what arrived has the wrong SHA-256 hash');
  } catch (error) {
    options.signal?.throwIfAborted();
    throw new Failure(`cannot download ${withoutLogin(url)}: ${explain(error, path, file)}`, {
      cause: error,
    });
  } finally {
    await dispatcher?.destroy();
  }
}

interface Transfer extends DownloadOptions {
  url: string;
  file: ModelFile;
  dispatcher: Dispatcher;
}

async function downloadPart(path: string, transfer: Transfer) {
  const partPath = `${path}.part`;
  const part = await open(partPath, constants.O_RDWR | constants.O_CREAT);
  let opened: Stats;
  let intact: boolean;
  try {
    opened = await part.stat();
    await fill(part, transfer);
    await part.sync();
    intact = (await sha256Of(part)) === transfer.file.sha256;
  } finally {
    await part.close();
  }
  try {
    // Another process may have dealt with this part already, and a third may have begun a new one.
    const isOurs = (await stat(partPath)).ino === opened.ino;
    if (isOurs) await (intact ? rename(partPath, path) : rm(partPath));
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
  }
  return { resumed: opened.size > 0, intact };
}

/** Asks again for as long as each attempt brings something. */
async function fill(part: FileHandle, transfer: Transfer): Promise<void> {
  let { size } = await part.stat();
  for (let attempt = 1; size < transfer.file.size; attempt++) {
    const before = size;
    const cause = await receive(part, before, transfer).then(
      () => new Failure('the server sent only a part of it'),
      (error: unknown) => error,
    );
    ({ size } = await part.stat());
    if (size < transfer.file.size && (size === before || attempt === MAX_ATTEMPTS)) throw cause;
  }
}

async function receive(part: FileHandle, from: number, { url, file, dispatcher, signal, onBytes }: Transfer) {
  const headers: Record<string, string> = {
    'accept-encoding': 'identity',
    ...(from > 0 && { range: `bytes=${from}-` }),
  };
  const authorization = basicAuthorization(new URL(url));
  if (authorization) headers.authorization = authorization;
  const response = await fetch(withoutLogin(url), { dispatcher, signal, headers });
  if (!response.ok || !response.body) {
    throw new Failure(`the server answered ${response.status} ${response.statusText}`.trim());
  }
  let position = response.status === 206 ? from : 0;
  const length = response.headers.get('content-length');
  const another = new Failure(`the server offers something else than a file of ${formatBytes(file.size)}`);
  if (length !== null && position + Number(length) !== file.size) throw another;
  for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
    if (position + chunk.length > file.size) throw another;
    for (let written = 0; written < chunk.length; ) {
      written += (await part.write(chunk, written, chunk.length - written, position + written)).bytesWritten;
    }
    position += chunk.length;
    onBytes?.(position);
  }
}

function explain(error: unknown, path: string, file: ModelFile): string {
  if (error instanceof Error && error.cause) return explain(error.cause, path, file);
  switch (codeOf(error)) {
    case 'ENOSPC':
    case 'EDQUOT':
      return `the disk of ${dirname(path)} is full, and the file needs ${formatBytes(file.size)}`;
    case 'UND_ERR_HEADERS_TIMEOUT':
    case 'UND_ERR_BODY_TIMEOUT':
      return 'the server fell silent (HF_HUB_DOWNLOAD_TIMEOUT gives it more seconds)';
    default:
      return messageOf(error) || String(codeOf(error));
  }
}
