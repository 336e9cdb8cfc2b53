export const minutesIn = { days: 1440, hours: 60, minutes: 1 };

export type Unit = keyof typeof minutesIn;

/** A number of minutes in the largest unit that it is a whole number of. */
export function spanOf(minutes: number): { amount: number; unit: Unit } {
  const units = Object.keys(minutesIn) as Unit[];
  const unit = units.find((each) => minutes % minutesIn[each] === 0)!;
  return { amount: minutes / minutesIn[unit], unit };
}
