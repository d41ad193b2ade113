// Fills the user's cache with the model, for CI or an image. Needs `npm run build` first.
import { defaultEncoderSettings, fetchModel, openEncoder } from '../dist/libs/models/encoder/index.js';

try {
  const folder = await fetchModel();
  // Opening compiles the model, so that the next start is a warm one.
  await (await openEncoder(defaultEncoderSettings)).close();
  console.log(`The model is in ${folder}`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
