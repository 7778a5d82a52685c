// A saved report gives each step of a run as its changes. This makes a step whole again once it is looked at.

/**
 * @param {Step[]} run
 * @param {Map<string, string>} names of the places, by id
 * @returns {Step[]}
 */
function unpackRun(run, names) {
  /** @type {(last: number, part: "values" | "marking") => [string, any][]} */
  const sumUpTo = (last, part) => [...new Map(run.slice(0, last + 1).flatMap((step) => Object.entries(step[part] ?? {})))];
  return run.map((step, i) => {
    /** @type {Values | undefined} */
    let values;
    const marked = () => sumUpTo(i, "marking").filter(([, tokens]) => tokens > 0);
    return {
      ...step,
      get values() {
        values ??= Object.fromEntries(sumUpTo(i, "values"));
        return values;
      },
      get marking() {
        return step.marking && Object.fromEntries(marked());
      },
      get state() {
        return step.state || `[${marked().map(([id, tokens]) => `${tokens > 1 ? `${tokens}*` : ""}${names.get(id)}`).join(", ")}]`;
      },
    };
  });
}

/** @param {Result} result is changed in place */
export function unpack(result) {
  const names = new Map(result.places?.map(({ id, name }) => [id, name || id]));
  result.run &&= unpackRun(result.run, names);
  for (const problem of [...result.problems, ...result.warnings ?? []]) {
    problem.run &&= unpackRun(problem.run, names);
    problem.cycle &&= unpackRun(problem.cycle, names);
  }
}
