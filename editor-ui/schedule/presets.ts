/** A rule as its form has it. Only the parts that its preset uses count. */
export interface Rule {
  preset: Preset;
  /** `06:30`. */
  time: string;
  minute: string;
  step: string;
  weekday: string;
  day: string;
  cron: string;
}

export type Part = Exclude<keyof Rule, 'preset' | 'cron'>;

/** In a template, `time` stands for the minute and the hour. */
export const presets = {
  minutes: { label: 'Every few minutes', template: '*/step * * * *' },
  hourly: { label: 'Hourly', template: 'minute * * * *' },
  daily: { label: 'Daily', template: 'time * * *' },
  weekdays: { label: 'Monday to Friday', template: 'time * * 1-5' },
  weekly: { label: 'Weekly', template: 'time * * weekday' },
  monthly: { label: 'Monthly', template: 'time day * *' },
  custom: { label: 'A cron rule', template: '' },
};

export type Preset = keyof typeof presets;

export const steps = ['5', '10', '15', '20', '30'];

/** What each part may be in a rule that a preset can show. */
const partPatterns = {
  time: '[1-5]?\\d (?:1?\\d|2[0-3])',
  minute: '[1-5]?\\d',
  step: steps.join('|'),
  weekday: '[0-6]',
  day: '[1-9]|1\\d|2[0-8]|L',
} satisfies Record<Part, string>;

export const timePattern = '([01]?\\d|2[0-3]):[0-5]\\d';

export const firstRule: Rule = {
  preset: 'daily',
  time: '06:00',
  minute: '0',
  step: '15',
  weekday: '1',
  day: '1',
  cron: '',
};

export function partsOf(preset: Preset): Part[] {
  return (presets[preset].template.match(/[a-z]+/g) ?? []) as Part[];
}

/** Empty while the time is half typed. */
export function cronOf(rule: Rule): string {
  if (rule.preset === 'custom') return rule.cron;
  const isTime = new RegExp(`^${timePattern}$`).test(rule.time);
  if (!isTime && partsOf(rule.preset).includes('time')) return '';
  const [hour, minute] = rule.time.split(':').map(Number);
  const parts = { ...rule, time: `${minute} ${hour}` };
  return presets[rule.preset].template.replace(/[a-z]+/g, (part) => parts[part as Part]);
}

export function ruleOf(cron: string): Rule {
  for (const preset of Object.keys(presets) as Preset[]) {
    const pattern = presets[preset].template
      .replaceAll('*', '\\*')
      .replace(/[a-z]+/g, (part) => `(?<${part}>${partPatterns[part as Part]})`);
    const found = new RegExp(`^${pattern}$`).exec(cron)?.groups;
    if (!found) continue;
    const clock = found.time?.split(' ').map((each) => each.padStart(2, '0'));
    return {
      ...firstRule,
      ...found,
      preset,
      time: clock?.toReversed().join(':') ?? firstRule.time,
    };
  }
  return { ...firstRule, preset: 'custom', cron };
}
