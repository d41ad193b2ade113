import { utcDay } from './day.ts';

/** 20241029, 20241029140500 and 20241029T140500Z. */
const COMPACT =
  /^((?:19|20)\d\d)(\d\d)(\d\d)(?:[T ]?([01]\d|2[0-3])([0-5]\d)(?:([0-5]\d)(?:\.\d+)?)?(?:Z|([+-])(\d\d):?(\d\d)?)?)?$/i;

/** Spreadsheets count days from here. */
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);

interface NumericTime {
  time: number;
  /** Whether it is a clock's reading with no zone, and not an instant. */
  isLocal: boolean;
}

/** The time that a run of digits stands for. Its size tells its unit, as news is never from 1970 or 5000. */
export function readNumber(text: string): NumericTime | undefined {
  const compact = readCompact(text);
  if (compact !== undefined || !/^\d+([.,]\d+)?(e\+?\d+)?$/i.test(text)) return compact;

  const number = Number(text.replace(',', '.'));
  if (number >= 20_000 && number < 80_000)
    return { time: SPREADSHEET_EPOCH + Math.round(number * 86_400) * 1000, isLocal: true };
  const perSecond = [1, 1e3, 1e6, 1e9].find((units) => number >= 1e8 * units && number < 1e10 * units);
  return perSecond ? { time: Math.round(number * (1000 / perSecond)), isLocal: false } : undefined;
}

function readCompact(text: string): NumericTime | undefined {
  const [, year, month, day, hour = 0, minute = 0, second = 0, sign, zoneHours = 0, zoneMinutes = 0] =
    COMPACT.exec(text) ?? [];
  const midnight = utcDay(Number(year), Number(month), Number(day));
  if (midnight === undefined) return undefined;
  const offset = (sign === '-' ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  const time = midnight + ((Number(hour) * 60 + Number(minute) - offset) * 60 + Number(second)) * 1000;
  return { time, isLocal: !sign && !/z$/i.test(text) };
}
