import { describe, it } from 'vitest';

/**
 * A `describe` for tests that need an outside program or the model. Where that is absent the suite is
 * skipped under a name that says so, or fails if TEST_REQUIRE_ALL is set, as `.ci/run` sets it.
 */
export function describeNeeding(what: string, present: boolean, name: string, suite: () => void): void {
  if (present) {
    describe(name, suite);
    return;
  }
  describe(name, () => {
    it.skipIf(!process.env.TEST_REQUIRE_ALL)(`needs ${what}`, () => {
      throw new Error(`${what} is required here, and is absent`);
    });
  });
}
