import { silentTelemetry } from '../../libs/platform/telemetry/index.ts';
import { openEmbeddedRuntime } from '../../libs/stream/index.ts';
import { temporaryFolder } from '../support/folders.ts';
import { runtimeContract } from './suite.ts';

runtimeContract(() => {
  const folder = temporaryFolder();
  return async () => openEmbeddedRuntime({ folder, retention: 86_400_000, telemetry: silentTelemetry() });
});
