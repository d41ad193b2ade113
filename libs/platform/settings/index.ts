export { archiveSettings, encoding } from './archives.ts';
export { country } from './country.ts';
export { type KafkaSettings, kafkaSettings } from './kafka.ts';
export { defaultLimits, type Limits, limitsSchema } from './limits.ts';
export { Secret, secret } from './secret.ts';
export { timeZone } from './time-zone.ts';
export { byteSize, duration, exactDuration, formatBytes, formatDuration, positiveDuration } from './units.ts';
