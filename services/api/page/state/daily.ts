/** The latest moment, up to `now`, at which the browser’s clock showed a time such as "07:00"; or days earlier. */
export function lastDue(time: string, now: Date, daysBack = 0): Date {
  const [hours, minutes] = time.split(':').map(Number);
  const on = (back: number) =>
    new Date(now.getFullYear(), now.getMonth(), now.getDate() - back, hours, minutes);
  return on(on(0) > now ? daysBack + 1 : daysBack);
}
