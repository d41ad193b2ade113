// Preloaded into the real program, this gives it the fixtures' world on any day and any free port. Its clock is
// CLOCK_SHIFT milliseconds off, and every host under `.example` is the server on OUTLETS_PORT of this machine.
const dns = require('node:dns/promises');
const { syncBuiltinESMExports } = require('node:module');
const { Socket } = require('node:net');

const RealDate = Date;
const now = () => RealDate.now() + Number(process.env.CLOCK_SHIFT);
globalThis.Date = new Proxy(RealDate, {
  construct: (_, given, kind) => Reflect.construct(RealDate, given.length > 0 ? given : [now()], kind),
  get: (_, name) => (name === 'now' ? now : RealDate[name]),
});

const { lookup } = dns;
dns.lookup = (host, options) => lookup(host.endsWith('.example') ? '127.0.0.1' : host, options);
syncBuiltinESMExports();

const { connect } = Socket.prototype;
Socket.prototype.connect = function (...given) {
  const [options] = given.flat();
  if (options.host?.endsWith('.example')) options.port = Number(process.env.OUTLETS_PORT);
  return connect.apply(this, given);
};
