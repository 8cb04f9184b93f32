// The API's values as people read them. Times and durations are milliseconds here.

const UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'];
const whole = new Intl.NumberFormat('en');
const short = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const rough = new Intl.NumberFormat('en', { maximumSignificantDigits: 3, maximumFractionDigits: 0, roundingPriority: 'morePrecision' });
const ofDay = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' });
const dated = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium', hourCycle: 'h23' });

export const count = whole.format;
export const compact = short.format;

/** To three digits, or to the unit if that takes more. */
export function amount(number) {
  return number > 0 && number < 0.01 ? '<0.01' : rough.format(number);
}

export function plural(number, noun, format = count) {
  return `${format(number)} ${noun}${number === 1 ? '' : 's'}`;
}

export function bytes(number) {
  const unit = Math.min(Math.floor(Math.log2(Math.max(number, 1)) / 10), UNITS.length - 1);
  return `${rough.format(number / 1024 ** unit)} ${UNITS[unit]}`;
}

export function size({ cores, memory }) {
  return `${plural(cores, 'core')}, ${bytes(memory)}`;
}

export function duration(milliseconds) {
  const seconds = Math.round(milliseconds / 1000);
  if (milliseconds < 999.5) {
    return `${Math.round(milliseconds)} ms`;
  }
  if (seconds < 60) {
    return `${rough.format(milliseconds / 1000)} s`;
  }
  const text = seconds < 3600
    ? `${Math.floor(seconds / 60)} min ${seconds % 60} s`
    : `${Math.floor(seconds / 3600)} h ${Math.floor(seconds / 60) % 60} min`;
  return text.replace(/ 0 \w+$/, '');
}

/** Reads a duration as the service writes it, such as PT1M30.5S. */
export function milliseconds(text) {
  const [, hours = 0, minutes = 0, seconds = 0] = text.match(/^PT(?:(-?\d+)H)?(?:(-?\d+)M)?(?:(-?[\d.]+)S)?$/);
  return (hours * 3600 + minutes * 60 + Number(seconds)) * 1000;
}

/** The milliseconds between two of the API's times, or from the first until now. */
export function elapsed(from, to) {
  return Math.max((to ? Date.parse(to) : Date.now()) - Date.parse(from), 0);
}

/** In the browser's zone, with the date unless it is today's. */
export function time(instant) {
  const date = new Date(instant);
  return (date.toDateString() === new Date().toDateString() ? ofDay : dated).format(date);
}

/** A constant such as EXECUTOR_START, as "Executor start". */
export function words(constant) {
  return constant[0] + constant.slice(1).toLowerCase().replaceAll('_', ' ');
}
