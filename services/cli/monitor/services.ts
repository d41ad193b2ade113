import { InvalidArgumentError } from 'commander';
import { nearest } from '../config/nearest.ts';

/** What `run` runs, in the order of the pipeline. All but `api` are stages. */
export const SERVICES = ['ingest', 'embed', 'cluster', 'summarizer', 'alerter', 'api'] as const;

export type ServiceName = (typeof SERVICES)[number];

/** Reads `--only`, which may be given more than once. */
export function parseServices(given: string, earlier: ServiceName[] = []): ServiceName[] {
  const names = given.toLowerCase().match(/[^\s,;]+/g) ?? [''];
  const unknown = names.find((name) => !SERVICES.some((known) => known === name));
  if (unknown !== undefined) {
    throw new InvalidArgumentError(
      `Did you mean ${nearest(unknown, SERVICES)}? There are: ${SERVICES.join(', ')}.`,
    );
  }
  return SERVICES.filter((name) => names.includes(name) || earlier.includes(name));
}
