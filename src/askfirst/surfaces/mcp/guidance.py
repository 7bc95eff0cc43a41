"""What an assistant reads to learn when, and how, to use each tool."""

INSTRUCTIONS = """\
askfirst proves answers with exact arithmetic and logic, and never guesses. Use it when a request \
turns on numbers, dates or rules and a fact may be missing. Give it only facts that the user \
stated; never fill a gap with a likely value. A limit or a range, such as "under 1500" or "1000 to \
1200", is a fact too: pass it as text, and never as one of its ends.

Use complete_call to fill in another tool's arguments, verify to check a claim before you make it, \
and open_case where there are no rules. Pass `brief: true` unless you want the assessment.

Most results hold a turn. Act on its `terminal`:
- ANSWERED: give the user `answers`, with `reasons` and any `assumptions`. `explanation` has \
every step, for a user who wants them.
- QUESTION_NEEDED: put `question.text` to the user, and pass on their words. If it has \
`bands`, offer them: any one is a whole reply. `question.section` is its heading, and \
`progress.at_most` the most questions that there can be in all.
- CONTRADICTION_DETECTED: show the statements in `conflict`, and ask which to change.
- REFUSED or PROPOSAL_EMITTED: `message` says what stopped it, and `goals` what is settled. If it \
could not read a word problem, write the problem out as `rules` and try again."""

GATE_OFF = """

This server was started without --ask, so it says what kind of fact is lacking but serves no \
question, and `reply` cannot answer one. Only whoever configures the server can change that."""

RULEBOOK_EXAMPLE = """\
facts:
  bill:   {type: number, min: 0, ask: "What is the bill?"}
  diners: {type: integer, min: 1, ask: "How many share it?"}
  member: {type: boolean}
  day:    {type: choice, choices: [weekday, weekend]}
rules:
  discount: 0.1 if member and day == "weekday" else 0
  share: round(bill * (1 - discount) / diners, 2)
goal: share
"""

EQUATIONS_EXAMPLE = """\
facts:
  hens:  {type: integer, min: 0, ask: false}
  goats: {type: integer, min: 0, ask: false}
  heads: {type: integer, min: 0}
  legs:  {type: integer, min: 0}
require:
  - hens + goats == heads
  - 2 * hens + 4 * goats == legs
goal: goats
"""

SOLVE = f"""\
Get a proven answer in one call, or learn what is missing. Use it for arithmetic, eligibility or \
pricing. To ask for several facts, use start_investigation or interview.

Give `text` (a word problem), `rulebook` (from list_rulebooks) or `rules` (YAML that you write). \
Write `rules` if `text` is refused, or for conditions, dates or algebra. Declare every quantity as \
a fact, and put in `facts` only what the user gave. Send a number of over 15 digits as a string.

```yaml
{RULEBOOK_EXAMPLE}```

To solve equations, mark the unknowns `ask: false` and relate them under `require`:

```yaml
{EQUATIONS_EXAMPLE}```

- Fact types: boolean, integer, number, choice, date, text, list. Options: min, max, unit, label, \
ask, help, section, and `when: CONDITION` with `otherwise: VALUE`.
- A list is `children: {{type: list, max: 12, of: {{age: {{type: integer}}}}}}`, used as \
`sum(c.age for c in children if c.age < 5)`, and given as `[{{"age": 3}}]`.
- Expressions are a subset of Python: + - * / // % **, comparisons, and, or, not, in, \
`x if c else y`, min, max, abs, round, floor, ceil, sum, any, all, len, date("2026-03-01"), \
today(), years_between(a, b), months_between, days_between, add_days(d, n), add_months. \
Quote one that has `: ` or ` #` in it, or begins with a quote or a bracket.
- `constants` holds numbers and look-up tables, read as `limit[size]`. `goal` is a name or a list.
- `require` is only for what is true of every case. A test to be decided belongs in `rules`."""

START_INVESTIGATION = """\
Begin an interview that you relay in the chat: it asks only what can change the answer, best \
question first. Takes what solve takes (see there for writing `rules`). Pass every fact that you \
already have, show the user `turn.question.text`, and send their answer to reply with the `id` \
and `turn_number` returned here. Stop when `turn.finished` is true."""

REPLY = """\
Take the next turn of an investigation. Send `id`, the latest `turn_number`, and one of: `value`, \
the user's answer in their own words; `text`, their whole message, if it may hold several facts; \
`skip: true` if they do not know; `slot` and `value` to change an earlier fact, as after a \
contradiction; `slot` as "people[1]" with a null `value` to remove that item; `facts` by name; \
`language` to go on in another; or `back: true` to withdraw the last reply. A reply that does not \
fit gives a new turn that says why. Sending the same call twice is safe."""

GET_INVESTIGATION = """\
Read an investigation again: its latest turn and `turn_number`, the answers given, the transcript \
and the snapshots. Use it to pick up an earlier `id`, or when reply says that the turn was taken. \
That is long: with `brief`, it gives only the latest turn and the answers."""

ALTERNATIVES = """\
Find what would change the outcome of an investigation, as when the user asks "what would it \
take?" or "how close was I?". Gives the nearest changes first, each with the changed `facts`, the \
`answers` that they are proven to give, and `text` to show. It changes nothing. Do not work out \
such limits yourself, and do not send these facts to reply unless the user says they are true."""

INTERVIEW = """\
Run a whole interview in one call, with the client showing each question to the user as a form. \
Prefer it to start_investigation when the user is there to answer. Takes what solve takes, or the \
`id` of an investigation to carry on. If `turn.finished` is false in the result, a second text \
block says how to go on: a client without forms gets the question there, for you to ask."""

COMPLETE_CALL = """\
Before you call another tool, learn what you must still ask the user for. Pass its input schema \
and only the `arguments` that the user gave. Put each question to them and send their answer to \
reply, until the turn is ANSWERED: its first answer is then arguments that the schema accepts. \
Optional arguments are not asked for. For a list, reply with its items or with how many there are.

`rules` is an optional policy, a rulebook as for solve whose expressions can name the arguments \
(`from` is `from_`, `user-id` is `user_id`, and `has_x` says whether `x` is given). Each entry of \
its `require` must be proven; if one fails, the turn is a contradiction: do not make the call."""

VERIFY = """\
Check something that you are about to tell the user against a rulebook and the facts that they \
gave. Write it as a `claim`: an expression, as for solve, over the names from describe_rulebook, \
such as `eligible and amount >= 200`. Say it only if `status` is proven. If refuted, `reasons` say \
why. If open, `true_if` and `false_if` are a case each way, and are not the user's facts: ask \
`question`, add the answer to `facts` under its `slot`, and verify again."""

OPEN_CASE = """\
Begin thinking through a situation that has no rules, such as "Why are complaints up?". It keeps \
your notes as a graph and gives the unknown to ask about next: the one that most else hangs on, \
and never one that is going round in circles. Pass what you know and wonder so far, and go on with \
note. Nothing is proven: it ends REFUSED with a summary that keeps stated and supposed apart."""

NOTE = """\
Add to an open case after the user has spoken. Put what they found out in `resolved`, under the \
question's `slot`; other things said in `observations`, with their own words as `quote`; and new \
questions in `unknowns`. Mark what is only supposed as provisional. If they do not know, call \
reply with `skip`. Send `turn_number` to make the call safe to retry."""

_SNAPSHOT = """\
A snapshot is {"situationGraph": {"nodes": [{"id", "kind", "label", "status", "dependsOn"}]}, \
"selectedQuestion": {"nodeId", "question"} or null, "diagnostics": {"reasoningPattern"}}. A node's \
kind is observation (the user said it), unknown, relationship, assumption or conclusion; its \
status is known, unknown, provisional or resolved. Keep ids the same from turn to turn, and send \
the earlier snapshots as `history`, oldest first: loops show only there."""

ADVISE = f"""\
Find out whether a conversation that you are leading is going in circles, and what to do next. \
Use it after three or more questions, or when the user seems stuck. It needs no rulebook, only \
your own notes as a graph. `behaviour` is one of ask, give_context, rephrase, move_on, summarise, \
narrow, resolve_conflict, conclude or conclude_partly, and `reason` says why. After the user has \
replied, `outcome` is `fact_given`; once the whole case is settled, `goal_settled`.

{_SNAPSHOT}"""

ASSESS = f"""\
Describe a conversation from your own notes on it: its phase, progress and health, each with its \
evidence. It recommends nothing; for that use advise.

{_SNAPSHOT}"""

LIST_RULEBOOKS = """\
List the rulebooks and decision tables that this server holds. Look here before writing `rules` \
for a policy, scheme or price: a served rulebook is its author's own statement of it."""

DESCRIBE_RULEBOOK = """\
Get a served rulebook's facts (names, types, units, choices) and goals, so that you can pass what \
the user has already said as `facts`. Do not ask the user for all of them: an investigation asks \
for the few that matter."""

CHECK_RULEBOOK = """\
Find faults in a rulebook without solving it: unknown names, type errors, cycles, requirements \
that cannot hold, unreachable branches, divisors that can be zero and failing `examples`. Use it \
on `rules` that you wrote before you rely on them, or when solve rejects them. Mend each finding \
at its line, and check again until `ok` is true."""

DIFF_RULEBOOKS = """\
Prove that two versions of some rules decide every case alike, or get small cases on which they \
differ, with both results and the rules responsible. Use it after you edit `rules`, to see that \
only what you meant has changed. `same` is null if it cannot tell."""
