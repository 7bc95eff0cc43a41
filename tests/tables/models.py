"""Small DMN models and workbooks, written out for the tests."""

from datetime import date
from xml.sax.saxutils import escape, quoteattr

from openpyxl import Workbook

from askfirst import Engine, Rulebook, RuntimeConfig

DMN_1_3 = "https://www.omg.org/spec/DMN/20191111/MODEL/"
ASKING = Engine(RuntimeConfig(ask_serving_enabled=True, today=date(2030, 6, 15)))


def text(tag, content, attributes=""):
    return f"<{tag} {attributes}><text>{escape(content)}</text></{tag}>"


def feel(expression):
    return text("literalExpression", expression)


def fact(name, type_ref):
    named = f"name={quoteattr(name)}"
    return f'<inputData {named}><variable {named} typeRef="{type_ref}"/></inputData>'


def decision(name, logic, *, requires=(), type_ref=""):
    needs = "".join(
        f'<informationRequirement><requiredDecision href="#{each}"/></informationRequirement>'
        for each in requires
    )
    variable = f'<variable name="{name}" typeRef="{type_ref}"/>'
    return f'\n<decision id="{name}" name="{name}">{variable}{needs}{logic}</decision>'


def knowledge(name, parameters, logic):
    formal = "".join(f'<formalParameter name="{each}"/>' for each in parameters)
    return (
        f'<businessKnowledgeModel name="{name}"><variable name="{name}"/>'
        f"<encapsulatedLogic>{formal}{logic}</encapsulatedLogic></businessKnowledgeModel>"
    )


def item(name, inner, *, collection=False, tag="itemDefinition"):
    """A type: of the type that `inner` names, or a structure if it is a dict."""
    if isinstance(inner, dict):
        inner = "".join(item(key, part, tag="itemComponent") for key, part in inner.items())
    elif not inner.startswith("<"):
        inner = f"<typeRef>{inner}</typeRef>"
    return f'<{tag} name="{name}" isCollection="{str(collection).lower()}">{inner}</{tag}>'


def table(inputs, rows, *, outputs=("out",), policy="UNIQUE"):
    """Rows are cells joined by `|`. An input or output that starts with `<` is taken as XML."""
    hit, _, aggregation = policy.partition("/")
    columns = [
        each if each.startswith("<") else f"<input>{text('inputExpression', each)}</input>"
        for each in inputs
    ]
    columns += [each if each.startswith("<") else f'<output name="{each}"/>' for each in outputs]
    tags = ["inputEntry"] * len(inputs) + ["outputEntry"] * len(outputs)
    rules = "".join(f"\n<rule>{''.join(map(text, tags, row.split('|')))}</rule>" for row in rows)
    head = f'<decisionTable hitPolicy="{hit}" aggregation="{aggregation}">'
    return f"{head}{''.join(columns)}{rules}</decisionTable>"


def write_dmn(folder, *parts, namespace=DMN_1_3):
    path = folder / "model.dmn"
    head = f'<definitions xmlns="{namespace}" xmlns:camunda="http://camunda.org/schema/1.0/dmn"'
    path.write_text(
        f'{head} name="Model" namespace="urn:m">{"".join(parts)}</definitions>', "utf-8"
    )
    return path


def load_dmn(folder, *parts, goal=None):
    return Rulebook.load(write_dmn(folder, *parts), goal=goal)


def write_csv(folder, content):
    path = folder / "rules.csv"
    path.write_text(content, encoding="utf-8")
    return path


def load_csv(folder, content, goal=None):
    return Rulebook.load(write_csv(folder, content), goal=goal)


def load_xlsx(folder, sheets, *, goal=None, touch=lambda book: None):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    touch(book)
    book.save(folder / "rules.xlsx")
    return Rulebook.load(folder / "rules.xlsx", goal=goal)


def answer(rules, facts=None, **more):
    """The value of the one goal, which the facts must settle."""
    turn = ASKING.solve(rules, facts={**(facts or {}), **more}).to_dict()
    assert turn["terminal"] == "ANSWERED", turn["message"]
    (only,) = turn["answers"]
    return only["value"]


def interview(rules, replies):
    """The slots asked for, in order, and the last turn."""
    asked, investigation = [], ASKING.start(rules)
    while not investigation.turn.finished:
        asked.append(investigation.turn.question.slot)
        assert len(asked) <= len(replies), investigation.turn.message
        investigation.reply(replies[asked[-1]])
    return asked, investigation.turn.to_dict()
