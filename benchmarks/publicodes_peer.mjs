// Interviews with Publicodes, always asking the top of `missingVariables`.
// Reads [{rules, cases}] on stdin. Prints, for each case, the facts asked and the ms of each turn;
// with no cases, the whole tree of questions.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";

const require = createRequire(resolve(process.argv[2], "package.json"));
const { default: Engine } = require("publicodes");

function interview(engine, replies) {
  const situation = {};
  const times = [];
  for (;;) {
    const cpu = process.cpuUsage();
    const start = process.hrtime.bigint();
    engine.setSituation(situation);
    const { nodeValue, missingVariables } = engine.evaluate("decision");
    const [next] = Object.entries(missingVariables).sort((a, b) => b[1] - a[1]);
    const elapsed = Number(process.hrtime.bigint() - start) / 1e6;
    const { user, system } = process.cpuUsage(cpu);
    // Other processes add to the elapsed time, and the engine's own threads to the CPU time.
    times.push(Math.min(elapsed, (user + system) / 1e3 || elapsed));
    if (nodeValue !== undefined || !next) {
      return { asked: Object.keys(situation), answer: nodeValue, times };
    }
    situation[next[0]] = replies[next[0]] ? "oui" : "non";
  }
}

// Every interview that can happen: each fact asked is tried both ways.
function everyInterview(engine, situation = {}) {
  engine.setSituation(situation);
  const { nodeValue, missingVariables } = engine.evaluate("decision");
  const [next] = Object.entries(missingVariables).sort((a, b) => b[1] - a[1]);
  if (nodeValue !== undefined || !next) return null;
  const after = (reply) => everyInterview(engine, { ...situation, [next[0]]: reply });
  return { ask: next[0], yes: after("oui"), no: after("non") };
}

const jobs = JSON.parse(readFileSync(0, "utf8"));
const results = jobs.map(({ rules, cases }) => {
  const engine = new Engine(rules);
  return cases ? cases.map((replies) => interview(engine, replies)) : everyInterview(engine);
});
console.log(JSON.stringify(results));
