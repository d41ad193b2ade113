import type { Latency } from './latency.ts';
import type { Throughput } from './throughput.ts';

export interface BenchReport {
  machine: string;
  articles: number;
  throughput: Throughput[];
  peerSeconds?: number;
  rate: number;
  latency: Latency[];
  peakMemoryBytes: number;
}
