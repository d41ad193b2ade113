// Preloaded into the real program, this stands between it and kafkajs, and signals the process at one step of
// one stage's commit. TRIPWIRE is JSON: { stage, step, signal, transactions }.
if (require('node:worker_threads').isMainThread) arm(JSON.parse(process.env.TRIPWIRE));

function arm({ stage, step: chosen, signal, transactions = true }) {
  const broker = require('kafkajs/src/broker').prototype;
  const real = Object.create(null, Object.getOwnPropertyDescriptors(broker));
  const isOutput = ({ topic }) => !topic.endsWith('-changelog');
  const isOfStage = (request) => request.transactionalId?.includes(`.${stage}-`);
  /** The transactional ids whose commit under way has outputs. The steps of no other commit count. */
  const emitting = new Set();
  let tripped = false;

  function reach(step) {
    if (tripped || step !== chosen) return;
    tripped = true;
    require('node:fs').writeSync(2, `tripped at ${step}\n`);
    process.kill(process.pid, signal);
  }

  broker.initProducerId = async function (request) {
    const identity = await real.initProducerId.call(this, request);
    if (isOfStage(request)) reach('fencing');
    return identity;
  };

  broker.addPartitionsToTxn = async function (request) {
    const counts = isOfStage(request) && request.topics.some(isOutput);
    if (counts) emitting.add(request.transactionalId);
    if (counts) reach('computed');
    if (transactions) await real.addPartitionsToTxn.call(this, request);
    if (counts) reach('begun');
  };

  broker.produce = async function (request) {
    const send = (topicData) =>
      real.produce.call(this, {
        ...request,
        topicData,
        ...(!transactions && { transactionalId: undefined }),
      });
    if (!emitting.has(request.transactionalId)) return send(request.topicData);
    // On one broker this is one request. On several, any part of it may arrive without the rest.
    const half = { 'outputs sent': isOutput, 'state sent': (data) => !isOutput(data) }[chosen];
    if (half && !tripped) {
      await send(request.topicData.filter(half));
      reach(chosen);
    }
    const answer = await send(request.topicData);
    reach('all sent');
    return answer;
  };

  broker.endTxn = async function (request) {
    if (transactions) await real.endTxn.call(this, request);
    if (emitting.delete(request.transactionalId)) {
      reach('committed');
      setImmediate(reach, 'cached');
    } else if (isOfStage(request)) reach('restoring');
  };
}
