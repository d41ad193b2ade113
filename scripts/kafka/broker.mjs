import { execFile, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { jarFolder } from './jars.mjs';

const HOST = '127.0.0.1';

/** A small heap, and only the quick compiler: this broker shares its cores with what it serves. */
const JAVA = ['-Xmx512m', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-XX:-UsePerfData'];
const READY = 'Kafka Server started';

const LOGGING = {
  'appender.out.type': 'Console',
  'appender.out.name': 'out',
  'appender.out.layout.type': 'PatternLayout',
  'appender.out.layout.pattern': '%d %p %m (%c{1})%n',
  'rootLogger.level': 'WARN',
  'rootLogger.appenderRef.out.ref': 'out',
  'logger.ready.name': 'kafka.server.KafkaRaftServer',
  'logger.ready.level': 'INFO',
};

const SINGLE_NODE = {
  'process.roles': 'broker,controller',
  'node.id': 1,
  'controller.listener.names': 'CONTROLLER',
  'inter.broker.listener.name': 'PLAINTEXT',
  'offsets.topic.replication.factor': 1,
  'offsets.topic.num.partitions': 1,
  'transaction.state.log.replication.factor': 1,
  'transaction.state.log.min.isr': 1,
  'transaction.state.log.num.partitions': 1,
  'group.initial.rebalance.delay.ms': 0,
  'log.cleaner.dedupe.buffer.size': 8 * 2 ** 20,
  'log.index.size.max.bytes': 2 ** 20,
  'num.network.threads': 2,
  'num.io.threads': 2,
};

/** Ports that were free a moment ago, all different. */
export async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, HOST));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

function writeProperties(path, properties) {
  const lines = Object.entries(properties).map(([name, value]) => `${name}=${value}\n`);
  writeFileSync(path, lines.join('').replaceAll('\\', '\\\\'));
  return path;
}

function configure({ folder, port, controllerPort, listeners = [], properties, joins }) {
  const all = [
    { name: 'PLAINTEXT', protocol: 'PLAINTEXT', port },
    { name: 'CONTROLLER', protocol: 'PLAINTEXT', port: controllerPort },
    ...listeners,
  ];
  const own = all.filter(({ name }) => !joins || name !== 'CONTROLLER');
  const addresses = own.map(({ name, port }) => `${name}://${HOST}:${port}`);
  return writeProperties(join(folder, 'server.properties'), {
    ...SINGLE_NODE,
    'log.dirs': join(folder, 'data'),
    'controller.quorum.bootstrap.servers': `${HOST}:${controllerPort}`,
    listeners: addresses,
    'advertised.listeners': addresses,
    'listener.security.protocol.map': all.map(({ name, protocol }) => `${name}:${protocol}`),
    ...(joins && { 'process.roles': 'broker', 'node.id': joins.nodeId }),
    ...properties,
  });
}

/**
 * Starts one Apache Kafka node on loopback, with its data and its log in `folder`, and resolves once it serves.
 * `listeners` adds `{ name, protocol, port }` to the plain one; `properties` adds to
 * server.properties, and `format` to the arguments that a new folder is formatted with. With
 * `joins: { clusterId, nodeId }` it is one more broker for the node that listens on `controllerPort`.
 */
export async function startBroker(options) {
  const { folder, port, format = [], joins } = options;
  const clusterId = joins?.clusterId ?? randomBytes(16).toString('base64url');
  mkdirSync(folder, { recursive: true });
  const configuration = configure(options);
  const logging = writeProperties(join(folder, 'log4j2.properties'), LOGGING);
  // Plug-ins, such as a policy, are looked for in the folder.
  const classPath = [join(jarFolder, '*'), folder].join(delimiter);
  const java = [...JAVA, `-Dlog4j2.configurationFile=${logging}`, '-cp', classPath];

  if (!existsSync(join(folder, 'data', 'meta.properties'))) {
    const role = joins ? '--no-initial-controllers' : '--standalone';
    const tool = [
      'kafka.tools.StorageTool',
      'format',
      role,
      `--cluster-id=${clusterId}`,
      '--config',
      configuration,
    ];
    await promisify(execFile)('java', [...java, ...tool, ...format]);
  }

  const child = spawn('java', [...java, 'kafka.Kafka', configuration], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const orphaned = () => child.kill('SIGKILL');
  process.once('exit', orphaned);
  const ended = once(child, 'close').finally(() => process.off('exit', orphaned));
  const log = join(folder, 'broker.log');
  await new Promise((resolve, reject) => {
    let lastError = '';
    createInterface(child.stdout).on('line', (line) => {
      appendFileSync(log, `${line}\n`);
      if (line.includes('Exception: ')) lastError = line;
      if (line.includes(READY)) resolve();
    });
    ended.then(() => reject(new Error(`the broker did not start; see ${log}\n${lastError}`)), reject);
  });

  return {
    address: `${HOST}:${port}`,
    /** That of a folder which was new. */
    clusterId,
    ended,
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      await ended;
    },
  };
}
