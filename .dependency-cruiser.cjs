/** From the top down. A group imports only from itself and those below it. */
const GROUPS = [
  'sdk',
  'lab',
  'news',
  'sources',
  'models',
  'language',
  'vectors',
  'stream',
  'events',
  'platform',
];

/** A module is a folder of a group, a group that has no such folders, or a service. */
const MODULE =
  '(?:libs/(?:lab|news|sources|models|language|vectors|platform)/[^/]+|libs/stream/(?:state|sqlite|dead-letters)|services/api/(?:access|desk|notices)|libs/[^/]+|services/[^/]+)';
const FACES = [
  '^(libs/[^/]+|services)/[^/]+/(index|settings)\\.ts$',
  '^libs/[^/]+/index\\.ts$',
  '^services/api/(access|desk|notices)/index\\.ts$',
  // What a command needs before it loads any stage, or without one.
  '^services/monitor/(config/index|supervisor/index|resources|services|stored-stories|translation)\\.ts$',
];
const PURE = '^libs/(news|language|vectors|stream/state)/';

const rule = (name, comment, from, to) => ({ name, comment, severity: 'error', from, to });

module.exports = {
  forbidden: [
    rule('no-cycles', '', {}, { circular: true }),
    rule('imports-resolve', '', {}, { couldNotResolve: true }),
    ...GROUPS.map((group, place) =>
      rule(
        'imports-run-down',
        `${group} imports no service, and no group above it.`,
        { path: `^libs/${group}/` },
        { path: ['^services/', ...GROUPS.slice(0, place).map((above) => `^libs/${above}/`)] },
      ),
    ),
    rule(
      'services-meet-on-topics',
      'Only the monitor, which wires them, and the commands import another service.',
      { path: '^services/([^/]+)/', pathNot: '^services/(cli|monitor|bench)/' },
      { path: '^services/', pathNot: '^services/$1/' },
    ),
    rule('nothing-imports-the-commands', '', { pathNot: '^services/cli/' }, { path: '^services/cli/' }),
    rule(
      'no-stage-imports-the-laboratory',
      "Where a setting names one of the thesis's methods, the monitor hands it in.",
      { path: '^services/', pathNot: '^services/(cli|monitor|bench)/' },
      { path: '^libs/(lab|sdk)/' },
    ),
    rule(
      'index-is-the-public-face',
      'Settings are imported on their own, so that reading the configuration loads no more.',
      { path: `^(${MODULE})/` },
      { path: '^(libs|services)/', pathNot: ['^$1/', ...FACES] },
    ),
    rule('only-stream-knows-kafkajs', '', { pathNot: '^libs/stream/' }, { path: 'node_modules/kafkajs/' }),
    rule(
      'algorithms-use-no-system-module',
      'Algorithms have no clock, network or disk of their own.',
      { path: PURE },
      { dependencyTypes: ['core'], pathNot: '^(node:)?(crypto|module|util)$' },
    ),
    rule(
      'algorithms-use-no-impure-lib',
      'They declare the types of what is handed to them.',
      { path: PURE },
      {
        path: [
          '^libs/(sources|models|platform/(http|settings|telemetry)|stream/(?!state/))',
          'node_modules/(undici|libsql|onnxruntime-(node|web)|pino|prom-client)/',
        ],
      },
    ),
  ],
  options: {
    parser: 'swc',
    // It cannot parse JSX, so biome.json says what the page's views may import.
    extraExtensionsToScan: ['.tsx'],
    doNotFollow: { path: 'node_modules' },
    exclude: { path: ['\\.test\\.ts$', '/fixtures/'] },
    preserveSymlinks: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default'],
    },
  },
};
