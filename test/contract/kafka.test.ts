import { worldOn } from '../kafka/world.ts';
import { describeWithKafka } from '../support/kafka.ts';
import { runtimeContract } from './suite.ts';

describeWithKafka('on Kafka', (broker) => runtimeContract(() => worldOn(broker).connect));
