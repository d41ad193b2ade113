/** What `run` runs, in the order of the pipeline. All but `api` are stages. */
export const SERVICES = ['ingest', 'embed', 'cluster', 'summarizer', 'alerter', 'api'] as const;

export type ServiceName = (typeof SERVICES)[number];
