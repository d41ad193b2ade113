import { describe } from 'vitest';
import { describeWithKafka } from '../support/kafka.ts';
import { briefingCases } from './briefings.ts';
import { cacheCases, copyCases } from './copies.ts';
import { inputCases } from './input.ts';
import { patchCases } from './patches.ts';
import { provisioningCases } from './provisioning.ts';

describeWithKafka('the Kafka runtime', (broker) => {
  describe('topics', () => provisioningCases(broker));
  describe('input', () => inputCases(broker));
  describe('copies', () => copyCases(broker));
  describe('the cache', () => cacheCases(broker));
  describe('briefings', () => briefingCases(broker));
  describe('the patched kafkajs', () => patchCases(broker));
});
