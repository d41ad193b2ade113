const ALGORITHMS = '^libs/(languages|text|align|stories|summary|contrast|state)/';

module.exports = {
  forbidden: [
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    { name: 'imports-resolve', severity: 'error', from: {}, to: { couldNotResolve: true } },
    { name: 'libs-know-no-service', severity: 'error', from: { path: '^libs/' }, to: { path: '^services/' } },
    {
      name: 'services-meet-on-topics',
      comment: 'Only the command line, which wires stages to a runtime, may import another service.',
      severity: 'error',
      from: { path: '^services/([^/]+)/', pathNot: '^services/cli/' },
      to: { path: '^services/', pathNot: '^services/$1/' },
    },
    {
      name: 'index-is-the-public-face',
      comment: 'Settings are imported on their own, so that reading the configuration loads no more.',
      severity: 'error',
      from: { path: '^((?:libs|services)/[^/]+)/' },
      to: { path: '^(libs|services)/', pathNot: ['^$1/', '^(libs|services)/[^/]+/(index|settings)\\.ts$'] },
    },
    {
      name: 'only-stream-knows-kafkajs',
      severity: 'error',
      from: { pathNot: '^libs/stream/' },
      to: { path: 'node_modules/kafkajs/' },
    },
    {
      name: 'algorithms-use-no-system-module',
      comment: 'Algorithms have no clock, network or disk of their own.',
      severity: 'error',
      from: { path: ALGORITHMS },
      to: { dependencyTypes: ['core'], pathNot: '^(node:)?(crypto|module|util)$' },
    },
    {
      name: 'algorithms-use-no-impure-lib',
      severity: 'error',
      from: { path: ALGORITHMS },
      to: {
        path: [
          '^libs/(stream|sqlite|feeds|archives|encoder|translate|telemetry|http)/',
          'node_modules/(undici|libsql|onnxruntime-node|pino|prom-client)/',
        ],
      },
    },
  ],
  options: {
    parser: 'swc',
    doNotFollow: { path: 'node_modules' },
    exclude: { path: ['\\.test\\.ts$', '/fixtures/'] },
    preserveSymlinks: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default'],
    },
  },
};
