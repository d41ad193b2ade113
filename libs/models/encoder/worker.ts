import { once } from 'node:events';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { type Batch, finishText, takeText } from './batch.ts';
import type { Graphs } from './compiled.ts';
import { type Gate, through } from './gate.ts';
import type { LowerStates } from './lower-states.ts';
import type { Model } from './model.ts';
import type { Network } from './network.ts';

export interface WorkerData {
  model: Model;
  /** In shared memory. */
  graphs: Graphs;
  weightsPath: string;
  lowerStates: LowerStates;
  gate: Gate;
}

/** The worker that finishes a batch answers with its id. */
export type Order = Batch | 'stop';

const { model, graphs, weightsPath, lowerStates, gate } = workerData as WorkerData;
const port = parentPort as MessagePort;
const batches: Batch[] = [];
let stopping = false;

function receive(order: Order): void {
  if (order === 'stop') stopping = true;
  else batches.push(order);
}

/** Orders arrive while a text is encoded, so an urgent batch or a stop waits for one text at most. */
async function work(network: Network): Promise<void> {
  while (!stopping) {
    const batch = batches.find(({ background }) => !background) ?? batches[0];
    if (batch) await encodeNext(network, batch);
    else await once(port, 'message');
  }
}

async function encodeNext(network: Network, batch: Batch): Promise<void> {
  const text = takeText(batch);
  if (!text) {
    batches.splice(batches.indexOf(batch), 1);
    return;
  }
  text.vector.set(await through(gate, () => network.encode(text.ids, batch.purpose)));
  if (finishText(batch)) port.postMessage(batch.id);
}

const network = await through(gate, async () => {
  const { Network } = await import('./network.ts');
  return new Network(model, graphs, weightsPath, lowerStates);
});
port.on('message', receive);
await work(network);
await through(gate, () => network.close());
port.close();
