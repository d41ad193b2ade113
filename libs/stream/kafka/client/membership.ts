import { Alarm } from '../../task/index.ts';
import type { Access } from './access.ts';
import { Cluster } from './cluster.ts';
import type { Broker, Member } from './kafkajs.ts';
import { heartbeatInterval, LONGEST_BLOCK, type Pacemaker } from './pacemaker.ts';
import { byTopic, type Partition } from './partition.ts';

/** Members that cannot read each other's metadata must not share this name. */
const PROTOCOL = 'crosswire-1';
/** If a goodbye takes longer, the others find out by the session's timeout. */
const LEAVE_TIME = 3000;
const OUT_OF_DATE = new Set(['REBALANCE_IN_PROGRESS', 'ILLEGAL_GENERATION', 'UNKNOWN_MEMBER_ID']);

/** What one member says and hears in each rebalance. */
export interface Participant {
  metadata(): Buffer;
  /** Called on the leader alone. Returns an assignment for each member, in their order. */
  assign(members: readonly Member[]): Buffer[];
  accept(assignment: Buffer, generation: number): void;
  /** Reported to the group for those who watch its lag. Nothing resumes from these. */
  positions(): (Partition & { offset: number })[];
}

/** A place in a consumer group, kept by heartbeats that do not wait for the work. */
export class Membership {
  readonly #cluster: Cluster;
  readonly #groupId: string;
  readonly #sessionTimeout: number;
  readonly #participant: Participant;
  readonly #alarm = new Alarm();
  #identity = { memberId: '', groupGenerationId: -1 };
  #confirmations: (() => void)[] = [];
  #reported = '[]';
  #mustJoin = true;
  #left = false;

  constructor(access: Access, groupId: string, sessionTimeout: number, participant: Participant) {
    this.#cluster = new Cluster(access);
    this.#groupId = groupId;
    this.#sessionTimeout = sessionTimeout;
    this.#participant = participant;
  }

  /** Resolves after `leave`, and rejects when the place cannot be kept. */
  async keep(pacemaker: Pacemaker): Promise<void> {
    const interval = heartbeatInterval(this.#sessionTimeout);
    try {
      while (!this.#left) {
        const confirmations = this.#confirmations.splice(0);
        await this.#cluster.persist(`take part in the group ${this.#groupId}`, () => this.#catchUp());
        pacemaker.note(this.#generation);
        for (const confirm of confirmations) confirm();
        await this.#report(this.#cluster);
        if (!this.#left && !this.#mustJoin && this.#confirmations.length === 0)
          await this.#alarm.sleep(interval);
      }
    } catch (error) {
      if (!this.#left) throw error;
    }
  }

  /** Starts a rebalance, because this member has something new to say. */
  rejoin(): void {
    this.#mustJoin = true;
    this.#alarm.ring();
  }

  /** Resolves once the latest assignment is known to be no older than this call. */
  confirm(): Promise<void> {
    return new Promise((resolve) => {
      this.#confirmations.push(resolve);
      this.#alarm.ring();
    });
  }

  async leave(): Promise<void> {
    this.#left = true;
    this.#alarm.ring();
    // A join may be waiting on the old connections.
    this.#cluster.close();
    if (!this.#identity.memberId) return;
    const cluster = new Cluster(this.#cluster.access);
    const timer = setTimeout(() => cluster.close(), LEAVE_TIME);
    await this.#report(cluster);
    await this.#ask((broker) => broker.leaveGroup(this.#generation), { cluster }).catch(() => {});
    clearTimeout(timer);
    cluster.close();
  }

  get #generation() {
    return { groupId: this.#groupId, ...this.#identity };
  }

  #ask<T>(request: (broker: Broker) => Promise<T>, { cluster = this.#cluster, wait = 0 } = {}): Promise<T> {
    return cluster.callCoordinator({ kind: 'group', id: this.#groupId }, request, wait);
  }

  async #catchUp(): Promise<void> {
    for (;;) {
      const joining = this.#mustJoin;
      this.#mustJoin = false;
      try {
        await (joining ? this.#join() : this.#ask((broker) => broker.heartbeat(this.#generation)));
        return;
      } catch (error) {
        const { type = '' } = error as { type?: string };
        this.#mustJoin ||= joining || OUT_OF_DATE.has(type);
        if (!OUT_OF_DATE.has(type)) throw error;
        if (type === 'UNKNOWN_MEMBER_ID') this.#noteExpulsion();
      }
    }
  }

  #noteExpulsion(): void {
    this.#identity.memberId = '';
    this.#cluster.access.log.warn(
      `this process was silent for longer than kafka.sessionTimeout, and joins the group ${this.#groupId} anew`,
    );
  }

  async #join(): Promise<void> {
    const groupId = this.#groupId;
    const request = {
      ...this.#generation,
      sessionTimeout: this.#sessionTimeout,
      rebalanceTimeout: LONGEST_BLOCK,
      groupProtocols: [{ name: PROTOCOL, metadata: this.#participant.metadata() }],
    };
    // The answer comes when every member has joined, or timed out.
    const joined = await this.#ask((broker) => broker.joinGroup(request), { wait: LONGEST_BLOCK });
    const { generationId, memberId, leaderId, members } = joined;
    this.#identity = { memberId, groupGenerationId: generationId };
    const assignments = memberId === leaderId ? this.#participant.assign(members) : [];
    const groupAssignment = assignments.map((memberAssignment, index) => ({
      memberId: (members[index] as Member).memberId,
      memberAssignment,
    }));
    const { memberAssignment } = await this.#ask((broker) =>
      broker.syncGroup({ groupId, generationId, memberId, groupAssignment }),
    );
    this.#participant.accept(memberAssignment, generationId);
  }

  /** A report that fails is made again after the next heartbeat. */
  async #report(cluster: Cluster): Promise<void> {
    const positions = this.#participant.positions();
    const topics = byTopic(positions, ({ partition, offset }) => ({ partition, offset: String(offset) }));
    const report = JSON.stringify(topics);
    if (positions.length === 0 || report === this.#reported) return;
    try {
      await this.#ask((broker) => broker.offsetCommit({ ...this.#generation, topics }), { cluster });
      this.#reported = report;
    } catch (error) {
      cluster.access.log.debug(`cannot report the offsets of the group ${this.#groupId}: ${error}`);
    }
  }
}
