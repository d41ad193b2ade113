import { UsageError } from '../../../libs/platform/errors/index.ts';
import { formatBytes } from '../../../libs/platform/settings/index.ts';
import { backUpStore, restoreStore } from '../../../libs/stream/index.ts';
import type { Session } from '../session.ts';

async function copy(session: Session, file: string, copier: typeof backUpStore, done: string) {
  if (session.isOnKafka) {
    throw new UsageError(
      'with brokers, topics and state are on Kafka, and its replication keeps them. ' +
        'To keep the articles as well: crosswire tail articles --no-follow --json',
    );
  }
  const data = session.dataFolder;
  const bytes = copier(data, file);
  await session.print({ file, data, bytes }, () => `${done} (${formatBytes(bytes)}).`);
}

export const backup = (session: Session, file: string) =>
  copy(session, file, backUpStore, `Backed up ${session.dataFolder} to ${file}`);

export const restore = (session: Session, file: string) =>
  copy(session, file, restoreStore, `Restored ${file} into ${session.dataFolder}`);
