import fc from 'fast-check';

// Property tests are seeded, so that a failure repeats. TEST_SEED explores other cases.
fc.configureGlobal({ seed: Number(process.env.TEST_SEED ?? 20_241_029) });

// No program that a test starts may download a translator from Mozilla.
process.env.CROSSWIRE_TRANSLATOR = 'off';
