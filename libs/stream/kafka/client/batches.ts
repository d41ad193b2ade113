import { messageOf } from '../../../platform/errors/index.ts';
import { formatBytes } from '../../../platform/settings/index.ts';
import { CODECS } from './codecs.ts';
import { decodeBatch, type FetchedMessage } from './kafkajs.ts';

/** Where a batch's header has these. Its length counts from the end of that field. */
const AT = { length: 8, counted: 12, attributes: 21, lastOffsetDelta: 23, count: 57, records: 61 };
const CODEC_BITS = 7;
/** About what a record takes in memory, however short it is. */
const BYTES_A_RECORD = 100;

/**
 * The records of a partition's batches, until they have taken `most` bytes: the next fetch has the rest. A batch
 * that cannot be unpacked within that gives one record with a `problem`, so that it holds up no other.
 */
export async function readBatches(bytes: Buffer, most: number): Promise<FetchedMessage[]> {
  const batches: FetchedMessage[][] = [];
  for (let at = 0, taken = 0; at + AT.records <= bytes.length && taken < most; ) {
    const end = at + AT.counted + bytes.readUInt32BE(at + AT.length);
    // A fetch may end inside a batch.
    if (end > bytes.length) break;
    const batch = bytes.subarray(at, end);
    const plain = unpacked(batch, most);
    batches.push(typeof plain === 'string' ? await standIn(batch, plain) : await decodeBatch(plain));
    taken += typeof plain === 'string' ? most : Math.max(plain.length, countOf(batch) * BYTES_A_RECORD);
    at = end;
  }
  return batches.flat();
}

const countOf = (batch: Buffer) => batch.readInt32BE(AT.count);

/** The batch with no compression, or what is wrong with it. */
function unpacked(batch: Buffer, most: number): Buffer | string {
  const codec = CODECS[batch.readInt16BE(AT.attributes) & CODEC_BITS];
  if (!codec || countOf(batch) <= 0) return batch;
  try {
    const records =
      countOf(batch) * BYTES_A_RECORD > most ? undefined : codec(batch.subarray(AT.records), most);
    return records
      ? withRecords(batch, records)
      : `unpacks to more than ${formatBytes(most)} (kafka.batchLimit)`;
  } catch (error) {
    return `cannot be unpacked: ${messageOf(error)}`;
  }
}

function withRecords(batch: Buffer, records: Uint8Array, count = countOf(batch)): Buffer {
  const plain = Buffer.concat([batch.subarray(0, AT.records), records]);
  plain.writeInt32BE(plain.length - AT.counted, AT.length);
  plain.writeInt16BE(plain.readInt16BE(AT.attributes) & ~CODEC_BITS, AT.attributes);
  plain.writeInt32BE(count, AT.count);
  return plain;
}

/** An empty batch is read as one control record at its last offset. */
async function standIn(batch: Buffer, why: string): Promise<FetchedMessage[]> {
  const marks = await decodeBatch(withRecords(batch, new Uint8Array(), 0));
  return marks.map((mark) => ({
    ...mark,
    isControlRecord: false,
    problem: `the batch at offsets ${mark.batchContext.firstOffset} to ${mark.offset} is left on its topic, as it ${why}`,
  }));
}
