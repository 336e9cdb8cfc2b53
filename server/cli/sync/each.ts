import { Refusal } from '../../refusal.ts';

/** Says how each went. One that is refused doesn't stop the rest, but makes the answer false. */
export async function syncEach(
  subjects: string[],
  sync: (subject: string) => Promise<string>,
): Promise<boolean> {
  let allWell = true;
  for (const subject of subjects) {
    try {
      console.log(`${subject}: ${await sync(subject)}`);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      console.error(`${subject}: ${error.message}`);
      allWell = false;
    }
  }
  return allWell;
}
