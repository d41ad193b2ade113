// Preloaded into the real program, this lets each task commit one part of its migration, and then kills the
// process. With KILL_IN_FORMAT, it kills it before the new format of the store's file is committed.
import { writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';
import { orders } from '../../dist/services/monitor/supervisor/reports.js';

function die() {
  writeSync(2, 'killed in a migration\n');
  process.kill(process.pid, 'SIGKILL');
}

async function killInFormat() {
  const { prototype } = (await import('../../dist/libs/stream/sqlite/index.js')).SqliteFile;
  const { exec } = prototype;
  prototype.exec = function (sql) {
    exec.call(this, sql);
    if (this.path.endsWith('store.sqlite') && sql.includes('user_version =')) die();
  };
}

async function killInState() {
  const { OpenTask } = await import('../../dist/libs/stream/task/index.js');
  const { open } = OpenTask;
  const tasks = { opening: 0, held: 0 };
  setInterval(() => tasks.held > 0 && tasks.held === tasks.opening && die(), 500).unref();
  OpenTask.open = (options) => {
    tasks.opening++;
    async function write(commit) {
      await options.write(commit);
      if (!commit.changes.some(([key]) => key.startsWith('!format/'))) return;
      tasks.held++;
      await new Promise(() => {});
    }
    return open({ ...options, write }).finally(() => tasks.opening--);
  };
}

if (isMainThread && orders) await (process.env.KILL_IN_FORMAT ? killInFormat() : killInState());
