import { existsSync, readFileSync, readdirSync } from 'node:fs';
import Database from 'better-sqlite3';
import { checkValues, packageFile, variablesSchema } from '../../runtime/index.ts';
import { filesIn, folder, newMemory, runScript } from '../support/run-script.ts';

const EXAMPLES = packageFile('scripts-examples');

export const exampleNames = readdirSync(EXAMPLES).filter((name) =>
  existsSync(`${EXAMPLES}/${name}/${name}.js`),
);

export function sourceOf(name: string) {
  const read = (file: string) => readFileSync(`${EXAMPLES}/${name}/${file}`);
  const { variables } = JSON.parse(String(read(`${name}.source.json`)));
  const inputs = filesIn(`${EXAMPLES}/${name}/files`).map((file) => [file, read(`files/${file}`)]);
  return {
    script: String(read(`${name}.js`)),
    variables: variablesSchema.parse(variables),
    inputs: Object.fromEntries(inputs),
  };
}

/** An example as a data set, with a copy of its inputs and a SQLite warehouse of its own. */
export function example(name: string, connections = {}) {
  const { script, variables, inputs } = sourceOf(name);
  const [root, home, memory] = [folder(inputs), folder(), newMemory()];
  return {
    root,
    files: () => filesIn(root),
    hasWarehouse: () => filesIn(home).length > 0,
    run(given = {}, options = {}) {
      const { values } = checkValues(variables, given, 'UTC');
      const access = {
        roots: [root, home],
        connections: { warehouse: `sqlite:${home}/warehouse.db`, ...connections },
      };
      return runScript(script, { values, access, memory, ...options });
    },
    /** A SELECT's rows, each as one text. */
    sql(text: string) {
      const database = new Database(`${home}/warehouse.db`);
      try {
        const statement = database.prepare(text);
        if (statement.reader)
          return statement
            .raw()
            .all()
            .map((row: any) => row.join(' '));
        statement.run();
      } finally {
        database.close();
      }
    },
  };
}
