// Follows deploy/Dockerfile without Docker: each stage is a folder, and this machine stands in for the base image.
// It then runs the demo and the health check as the image would. Ownership and the base image are not checked.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import { freePorts } from '../kafka/broker.mjs';
import { checkDemo, run, scratchFolder, userEnvironment } from './steps.mjs';

const scratch = scratchFolder();
const stages = new Map();
let stage;

/** The top-level names that .dockerignore lets through. */
function context() {
  const allowed = [...readFileSync('.dockerignore', 'utf8').matchAll(/^!(.+)/gm)].map(
    ([, pattern]) => new RegExp(`^${pattern.replaceAll('.', '\\.').replaceAll('*', '.*')}$`),
  );
  return readdirSync('.').filter((name) => allowed.some((pattern) => pattern.test(name)));
}

const INSTRUCTIONS = {
  FROM(text) {
    const name = /AS (\S+)/.exec(text)?.[1] ?? 'image';
    stage = { root: join(scratch, name), env: {} };
    stages.set(name, stage);
  },
  WORKDIR(path) {
    stage.cwd = join(stage.root, path);
    mkdirSync(stage.cwd, { recursive: true });
  },
  COPY(text) {
    const from = stages.get(/--from=(\S+)/.exec(text)?.[1]);
    const paths = text.split(/\s+/).filter((word) => !word.startsWith('--'));
    const target = paths.pop();
    const options = { recursive: true, verbatimSymlinks: true };
    if (from) return cpSync(join(from.root, paths[0]), join(stage.root, target), options);
    for (const name of paths[0] === '.' ? context() : paths) {
      if (!context().includes(name)) throw new Error(`.dockerignore leaves out ${name}`);
      cpSync(name, join(stage.cwd, target, basename(name)), options);
    }
  },
  RUN: (script) => run(['sh', '-c', script], stage),
  ENV(text) {
    const [name, value] = text.split('=');
    stage.env[name] = value.replace(/^\//, `${stage.root}/`).replace('$PATH', userEnvironment.PATH);
  },
  ENTRYPOINT: (text) => Object.assign(stage, { entrypoint: JSON.parse(text) }),
  HEALTHCHECK: (text) => Object.assign(stage, { healthcheck: JSON.parse(text.slice(text.indexOf('['))) }),
  CMD() {},
  EXPOSE() {},
  USER() {},
  VOLUME() {},
};

const dockerfile = readFileSync('deploy/Dockerfile', 'utf8').replace(/\\\n\s*/g, '');
for (const [, instruction, text] of dockerfile.matchAll(/^([A-Z]+) (.*)/gm)) INSTRUCTIONS[instruction](text);
console.log(run(['du', '-sh', join(stage.root, 'app')]));

const [port] = await freePorts(1);
Object.assign(stage.env, {
  CROSSWIRE_HOST: '127.0.0.1',
  CROSSWIRE_PORT: String(port),
  XDG_CACHE_HOME: process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'),
});
checkDemo(stage.entrypoint, stage);

const monitor = spawn(stage.entrypoint[0], ['run', '--demo'], {
  cwd: stage.cwd,
  // A check downloads no translator from Mozilla.
  env: { ...userEnvironment, ...stage.env, CROSSWIRE_TRANSLATOR: 'off' },
  stdio: ['ignore', 'ignore', 'pipe'],
});
try {
  for await (const line of createInterface(monitor.stderr)) if (line.includes('serving')) break;
  run(stage.healthcheck, stage);
  run([
    'node',
    '-e',
    `fetch('http://127.0.0.1:${port}/assets/main.js').then(({ ok }) => process.exit(ok ? 0 : 1))`,
  ]);
} finally {
  monitor.kill();
  await once(monitor, 'exit');
}
