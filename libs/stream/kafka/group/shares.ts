/** What a copy of a stage tells the group in a rebalance. */
export interface Claim {
  /** The tasks that it runs. */
  tasks: number[];
  /** When it was given them. A copy that was paused may still claim tasks that have moved since. */
  generation: number;
  /** It takes tasks only while the group has none but guests. */
  guest: boolean;
  /** The drains that it waits for. */
  wanted: string[];
  /** The drains that all its tasks have been through. */
  drained: string[];
}

/** What a copy is told in return. */
export interface Share {
  tasks: number[];
  /** The drains, wanted by any copy, that some task has yet to go through. */
  drains: string[];
}

/** Spreads the tasks evenly, and moves as few as that allows: a task that moves has to restore its state. */
function spread(claims: readonly Claim[], taskCount: number): Map<Claim, number[]> {
  const hosts = claims.filter(({ guest }) => !guest);
  const newestFirst = [...(hosts.length > 0 ? hosts : claims)].sort((a, b) => b.generation - a.generation);
  const held = new Map<Claim, number[]>(newestFirst.map((claim) => [claim, []]));
  const free: number[] = [];
  for (let task = 0; task < taskCount; task++) {
    const holder = newestFirst.find(({ tasks }) => tasks.includes(task));
    (holder ? held.get(holder) : free)?.push(task);
  }
  const fullestFirst = [...held.values()].sort((a, b) => b.length - a.length);
  const quota = (rank: number) => Math.ceil((taskCount - rank) / held.size);
  for (const [rank, tasks] of fullestFirst.entries()) free.push(...tasks.splice(quota(rank)));
  for (const [rank, tasks] of fullestFirst.entries())
    tasks.push(...free.splice(0, quota(rank) - tasks.length));
  return held;
}

/** A share for each claim, in their order. */
export function divide(claims: readonly Claim[], taskCount: number): Share[] {
  const held = spread(claims, taskCount);
  const isThrough = (drain: string) =>
    [...held].every(([claim, tasks]) =>
      tasks.every((task) => claim.tasks.includes(task) && claim.drained.includes(drain)),
    );
  const drains = claims.flatMap(({ wanted }) => wanted).filter((drain) => !isThrough(drain));
  return claims.map((claim) => ({ tasks: held.get(claim) ?? [], drains }));
}
