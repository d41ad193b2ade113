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

/** A file whose size and hash are not published. */
export interface UnlistedFile {
  mostBytes: number;
  /** What is wrong with the file that has arrived, if anything. */
  faultIn(bytes: Buffer): Promise<string | undefined>;
}

type Expected = ModelFile | UnlistedFile;

export interface DownloadOptions {
  /** Told how many bytes of the file are on disk, and how many it has, where that is known. */
  onBytes?(count: number, total?: number): void;
  signal?: AbortSignal;
}

/**
 * Downloads a file, which appears at `path` only when it is whole and sound. Until then it is
 * `path.part`, which a later call resumes. Processes that race need no lock: all write the same bytes at the
 * same places, and none begins past the end.
 */
export async function download(url: string, path: string, file: Expected, options: DownloadOptions = {}) {
  const silence = (Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT) || SILENCE_SECONDS) * 1000;
  let dispatcher: Dispatcher | undefined;
  try {
    dispatcher = new EnvHttpProxyAgent({ headersTimeout: silence, bodyTimeout: silence, proxyTunnel: false });
    await mkdir(dirname(path), { recursive: true });
    const transfer = { ...options, url, file, dispatcher };
    const first = await downloadPart(path, transfer);
    // The fault may lie in what an earlier run left, so that earns one fresh start.
    const { fault } = first.fault && first.resumed ? await downloadPart(path, transfer) : first;
    if (fault) throw new Failure(`what arrived ${fault}`);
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
  file: Expected;
  dispatcher: Dispatcher;
}

async function downloadPart(path: string, transfer: Transfer) {
  const partPath = `${path}.part`;
  const part = await open(partPath, constants.O_RDWR | constants.O_CREAT);
  let opened: Stats;
  let fault: string | undefined;
  try {
    opened = await part.stat();
    await fill(part, transfer);
    await part.sync();
    fault = await faultIn(part, transfer.file);
  } finally {
    await part.close();
  }
  try {
    // Another process may have dealt with this part already, and a third may have begun a new one.
    const isOurs = (await stat(partPath)).ino === opened.ino;
    if (isOurs) await (fault ? rm(partPath) : rename(partPath, path));
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
  }
  return { resumed: opened.size > 0, fault };
}

async function faultIn(part: FileHandle, file: Expected): Promise<string | undefined> {
  if ('faultIn' in file) return file.faultIn(await part.readFile());
  return (await sha256Of(part)) === file.sha256 ? undefined : 'has the wrong SHA-256 hash';
}

/** Infinite where it is not known. */
const sizeOf = (file: Expected) => ('size' in file ? file.size : Number.POSITIVE_INFINITY);

/** Asks again for as long as each attempt brings something. */
async function fill(part: FileHandle, transfer: Transfer): Promise<void> {
  const whole = sizeOf(transfer.file);
  let { size } = await part.stat();
  for (let attempt = 1; size < whole; attempt++) {
    const before = size;
    const cause = await receive(part, before, transfer).then(
      () => ('size' in transfer.file ? new Failure('the server sent only a part of it') : undefined),
      (error: unknown) => error,
    );
    if (cause === undefined) return;
    ({ size } = await part.stat());
    if (size < whole && (size === before || attempt === MAX_ATTEMPTS)) throw cause;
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
  // Nothing lies past what is on disk.
  if (response.status === 416 && !('size' in file)) return;
  if (!response.ok || !response.body) {
    throw new Failure(`the server answered ${response.status} ${response.statusText}`.trim());
  }
  let position = response.status === 206 ? from : 0;
  const length = response.headers.get('content-length');
  const total = length === null ? undefined : position + Number(length);
  const [least, most] = 'size' in file ? [file.size, file.size] : [0, file.mostBytes];
  const another = new Failure(`the server offers something else than a file of ${sizeInWords(file)}`);
  if (total !== undefined && (total < least || total > most)) throw another;
  for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
    if (position + chunk.length > most) throw another;
    for (let written = 0; written < chunk.length; ) {
      written += (await part.write(chunk, written, chunk.length - written, position + written)).bytesWritten;
    }
    position += chunk.length;
    onBytes?.(position, total);
  }
  // A server that knows no ranges may have begun anew, on a file that has become shorter.
  if (!('size' in file)) await part.truncate(position);
}

const sizeInWords = (file: Expected) =>
  'size' in file ? formatBytes(file.size) : `up to ${formatBytes(file.mostBytes)}`;

function explain(error: unknown, path: string, file: Expected): string {
  if (error instanceof Error && error.cause) return explain(error.cause, path, file);
  switch (codeOf(error)) {
    case 'ENOSPC':
    case 'EDQUOT':
      return `the disk of ${dirname(path)} is full, and the file needs ${sizeInWords(file)}`;
    case 'UND_ERR_HEADERS_TIMEOUT':
    case 'UND_ERR_BODY_TIMEOUT':
      return 'the server fell silent (HF_HUB_DOWNLOAD_TIMEOUT gives it more seconds)';
    default:
      return messageOf(error) || String(codeOf(error));
  }
}
