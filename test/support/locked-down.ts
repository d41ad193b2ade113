import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePorts } from '../../scripts/kafka/broker.mjs';

export const PASSWORD = 'correct horse';
const LOGIN = 'org.apache.kafka.common.security';
/** Of the listeners, once `lockedDown` has run. */
export const ports = { tls: 0, login: 0, both: 0 };

/** An authority, and the broker's and a client's certificates from it. */
function makeCertificates(cwd: string): void {
  const request = (name: string, ...more: string[]) => {
    const files = ['-keyout', `${name}.key`, '-out', `${name}.crt`, '-subj', `/CN=${name}`];
    const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes'];
    execFileSync('openssl', ['req', '-x509', ...key, ...files, ...more], { cwd, stdio: 'ignore' });
  };
  request('ca');
  const signed = ['-CA', 'ca.crt', '-CAkey', 'ca.key', '-addext', 'subjectAltName=IP:127.0.0.1'];
  for (const name of ['broker', 'client']) request(name, ...signed);
  const pair = ['broker.key', 'broker.crt'].map((file) => readFileSync(join(cwd, file)));
  writeFileSync(join(cwd, 'broker.pem'), Buffer.concat(pair));
}

/** Every user but `limited` may do anything. */
export async function lockedDown(folder: string) {
  makeCertificates(folder);
  [ports.tls, ports.login, ports.both] = await freePorts(3);
  const logins = ['login', 'both'].flatMap((listener) => [
    [
      `listener.name.${listener}.plain.sasl.jaas.config`,
      `${LOGIN}.plain.PlainLoginModule required user_desk="${PASSWORD}" user_limited="${PASSWORD}";`,
    ],
    ...[256, 512].map((bits) => [
      `listener.name.${listener}.scram-sha-${bits}.sasl.jaas.config`,
      `${LOGIN}.scram.ScramLoginModule required;`,
    ]),
  ]);
  return {
    listeners: [
      { name: 'TLS', protocol: 'SSL', port: ports.tls },
      { name: 'LOGIN', protocol: 'SASL_PLAINTEXT', port: ports.login },
      { name: 'BOTH', protocol: 'SASL_SSL', port: ports.both },
    ],
    format: [256, 512].flatMap((bits) => [
      '--add-scram',
      `SCRAM-SHA-${bits}=[name=desk,password=${PASSWORD}]`,
    ]),
    properties: {
      ...Object.fromEntries(logins),
      'sasl.enabled.mechanisms': 'PLAIN,SCRAM-SHA-256,SCRAM-SHA-512',
      'ssl.keystore.type': 'PEM',
      'ssl.keystore.location': join(folder, 'broker.pem'),
      'ssl.truststore.type': 'PEM',
      'ssl.truststore.location': join(folder, 'ca.crt'),
      'listener.name.tls.ssl.client.auth': 'required',
      'authorizer.class.name': 'org.apache.kafka.metadata.authorizer.StandardAuthorizer',
      'super.users': 'User:ANONYMOUS;User:desk;User:CN=client',
      'auto.create.topics.enable': false,
    },
  };
}
