// A real Apache Kafka broker for development and tests. It needs Java 17, and Maven to fetch it.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { startBroker } from './kafka/broker.mjs';
import { fetchBroker } from './kafka/jars.mjs';

async function start({ port, data }) {
  fetchBroker();
  const folder = data ? resolve(data) : mkdtempSync(join(tmpdir(), 'crosswire-kafka-'));
  const broker = await startBroker({ folder, port, controllerPort: port + 1 });
  console.error(`Kafka is ready: use --brokers ${broker.address}. Ctrl-C stops it.`);
  let asked = false;
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.on(signal, () => {
      asked = true;
      broker.stop();
    });
  }
  await broker.ended;
  if (!asked) throw new Error(`the broker ended by itself; its log is in ${folder}`);
  if (!data) rmSync(folder, { recursive: true });
}

const program = new Command('kafka').description('An Apache Kafka broker for development and tests.');
program.command('fetch').description("fetch the broker into the user's cache folder").action(fetchBroker);
program
  .command('start', { isDefault: true })
  .description('fetch it if need be, and run it on loopback until Ctrl-C')
  .option('--port <n>', 'the port for clients; the controller takes the next', Number, 9092)
  .option('--data <dir>', 'keep topics here; by default they go when the broker stops')
  .action(start);

try {
  await program.parseAsync();
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exit(1);
}
