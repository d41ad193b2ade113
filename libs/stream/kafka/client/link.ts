import { connect, isIP, type Socket } from 'node:net';
import { connect as connectSecurely } from 'node:tls';
import { type Access, whyRefused } from './access.ts';
import { KafkaFailure } from './failure.ts';
import { type Broker, type BrokerAddress, createBroker } from './kafkajs.ts';
import { oauthMechanism, TokenFailure } from './oauth.ts';

const CONNECT_TIME = 10_000;
const KEEP_ALIVE_DELAY = 60_000;

export const nameOf = ({ host, port }: BrokerAddress): string =>
  host.includes(':') ? `[${host}]:${port}` : `${host}:${port}`;

/** The sockets to one broker. When one of them ends, so does the link, and a new one has to be made. */
export class Link {
  readonly #address: BrokerAddress;
  readonly #access: Access;
  readonly #broker: Broker;
  readonly #sockets = new Set<Socket>();
  readonly #waiting = new Set<(error: unknown) => void>();
  #connected: Promise<void> | undefined;
  #ending: unknown;
  #answered = false;

  constructor(address: BrokerAddress, access: Access) {
    this.#address = address;
    this.#access = access;
    this.#broker = createBroker({
      host: address.host,
      port: address.port,
      clientId: 'crosswire',
      // kafkajs adds to the object that it is given.
      sasl:
        access.sasl?.mechanism === 'oauthbearer'
          ? oauthMechanism(access.sasl)
          : access.sasl && { ...access.sasl },
      connectionTimeout: CONNECT_TIME,
      socketFactory: ({ onConnect }) => this.#openSocket(onConnect),
    });
  }

  get ended(): boolean {
    return this.#ending !== undefined;
  }

  /** Throws what kafkajs throws for the broker's answer, or a passing failure if there is none in time. */
  async call<T>(request: (broker: Broker) => Promise<T>, timeLimit: number): Promise<T> {
    try {
      this.#connected ??= this.#within(CONNECT_TIME, this.#broker.connect());
      await this.#connected.catch((error) => this.end(error));
      if (this.ended) throw this.#ending;
      const answer = await this.#within(timeLimit, request(this.#broker));
      this.#answered = true;
      return answer;
    } catch (error) {
      if (error instanceof Error && error.name.startsWith('KafkaJSConnection')) this.end(error);
      // A session is renewed in the middle of a request.
      if (error instanceof TokenFailure) this.end(error);
      if (!this.ended) throw error;
      const message = this.#answered
        ? `lost the connection to the broker at ${nameOf(this.#address)}`
        : `cannot reach the broker at ${nameOf(this.#address)}: ${whyRefused(this.#ending, this.#access)}`;
      throw new KafkaFailure(message, { passing: true, cause: this.#ending });
    }
  }

  end(reason: unknown): void {
    this.#ending ??= reason;
    for (const reject of this.#waiting) reject(reason);
    // The error makes kafkajs let go of its requests and timers.
    for (const socket of this.#sockets) socket.destroy(new Error('Closed connection'));
  }

  #within<T>(timeLimit: number, answer: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => this.end(new Error('Connection timeout')), timeLimit);
      const settle =
        <V>(pass: (value: V) => void) =>
        (value: V) => {
          clearTimeout(timer);
          this.#waiting.delete(fail);
          pass(value);
        };
      const fail = settle(reject);
      this.#waiting.add(fail);
      answer.then(settle(resolve), fail);
    });
  }

  #openSocket(onConnect: () => void): Socket {
    if (this.ended) throw this.#ending;
    const { host, port } = this.#address;
    const { tls } = this.#access;
    const socket = tls
      ? connectSecurely({ host, port, ...tls, servername: isIP(host) ? undefined : host }, onConnect)
      : connect({ host, port }, onConnect);
    this.#sockets.add(socket.setNoDelay().setKeepAlive(true, KEEP_ALIVE_DELAY));
    // A name with several addresses fails with an error that has a code and no message.
    socket.on('error', (error: NodeJS.ErrnoException) => this.end(new Error(error.message || error.code)));
    // A broker that refuses a login says why, and closes at once: its reason is to be read first.
    socket.on('close', () => setImmediate(() => this.end(new Error('Closed connection'))));
    return socket;
  }
}
