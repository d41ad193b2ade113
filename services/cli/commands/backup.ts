import type { Command } from 'commander';
import { UsageError } from '../../../libs/platform/errors/index.ts';
import { action } from '../action.ts';
import type { Session } from '../session.ts';

async function copy(session: Session, direction: 'backUpStore' | 'restoreStore', file: string) {
  if (session.isOnKafka) {
    throw new UsageError(
      'with brokers, topics and state are on Kafka, and its replication keeps them. ' +
        'To keep the articles as well: crosswire tail articles --no-follow --json',
    );
  }
  const [stream, { formatBytes }] = await Promise.all([
    import('../../../libs/stream/index.ts'),
    import('../../../libs/platform/settings/index.ts'),
  ]);
  const data = session.dataFolder;
  const bytes = stream[direction](data, file);
  const done = direction === 'backUpStore' ? `Backed up ${data} to ${file}` : `Restored ${file} into ${data}`;
  await session.print({ file, data, bytes }, () => `${done} (${formatBytes(bytes)}).`);
}

export function register(program: Command): void {
  program
    .command('backup')
    .description('copy the store to one file, as of one moment; works beside a running monitor')
    .argument('<file>', 'the file to write, which must not exist')
    .action(action((session, file: string) => copy(session, 'backUpStore', file)));
  program
    .command('restore')
    .description('check a backup, and make it the store of a data folder that has none')
    .argument('<file>', 'a file that backup wrote')
    .action(action((session, file: string) => copy(session, 'restoreStore', file)));
}
