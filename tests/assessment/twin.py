"""The assessment done the slow, plain way: every turn read afresh, with exact fractions."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise

UNSURE = "cannot_determine"


class Turn:
    def __init__(self, snapshot):
        graph = snapshot["situationGraph"]
        self.nodes = [node for node in graph["nodes"] if not blank(node)]
        self.ids = {node["id"] for node in self.nodes}
        listed = graph.get("resolvedNodeIds", [])
        self.resolved = self.where(lambda n: n.get("status") == "resolved" or n["id"] in listed)
        self.unknowns = self.where(lambda n: n["kind"] == "unknown")
        self.observations = self.where(lambda n: n["kind"] == "observation")
        self.provisional = self.where(lambda n: n.get("status") == "provisional")
        self.active = self.unknowns - self.resolved
        self.known = self.observations | (self.ids - self.unknowns - self.provisional)
        self.links = {
            (node["id"], other)
            for node in self.nodes
            for key in ("dependsOn", "affects", "evidenceIds")
            for other in node.get(key, [])
            if other in self.ids and other != node["id"]
        }
        self.known_links = sum(start in self.known for start, _ in self.links)
        question = snapshot.get("selectedQuestion")
        self.asking = question is not None if "selectedQuestion" in snapshot else None
        self.target = self.pattern = self.length = None
        if self.asking:
            self.target = question.get("nodeId")
            self.pattern = snapshot.get("diagnostics", {}).get("reasoningPattern")
        if "narrative" in snapshot:
            self.length = len(snapshot["narrative"]["summary"])

    def where(self, holds):
        return {node["id"] for node in self.nodes if holds(node)}


def blank(node):
    words = [node[key] for key in ("label", "description") if key in node]
    return bool(words) and not "".join(words).strip()


def expected(snapshots, version):
    """Each dimension's value and evidence for the last snapshot."""
    turns = [Turn(snapshot) for snapshot in snapshots]
    first = {"phase": phase, "progress": progress, "conversationHealth": health}
    tables = first | {
        "progress": later_progress,
        "conversationHealth": later_health,
        "evidenceQuality": quality,
        "understandingTrajectory": trajectory,
        "uncertaintyTrend": trend,
        "behaviourReadiness": readiness,
    }
    found = {}
    for name, table in (first if version == "v0.1" else tables).items():
        rows, evidence = table(turns[-1], turns)
        values = [value for value, holds in rows.items() if holds and turns[-1].nodes]
        found[name] = ([*values, UNSURE][0], evidence)
    return found


def counts(now):
    sets = (now.ids, now.resolved, now.active, now.observations, now.known)
    return *map(len, sets), Fraction(len(now.resolved), len(now.ids) or 1)


def phase(now, _):
    t, r, a, o, k, ratio = counts(now)
    return {
        "concluding": k >= 3 and a == 0 and r >= 2 and now.asking is False,
        "synthesising": k >= 3 and a <= 1 and ratio > Fraction(1, 2),
        "focusing": k >= 3 and a == 1,
        "exploring": o >= 2 and ratio < Fraction(2, 5),
        "orienting": o < 2 or t < 3,
        "deepening": k >= 3 and a > 1 and r >= 3,
    }, {
        "resolvedNodeCount": r,
        "activeUnknownCount": a,
        "unknownResolutionRatio": float(ratio) if t else None,
        "observationDensity": k if t else None,
        "evidenceDepth": ["shallow", "moderate", "deep"][min(k // 3, 2)] if t else None,
    }


def progress(now, turns):
    _, r, *_, ratio = counts(now)
    steps = list(pairwise(turns))[-3:]
    opened = sum(len(after.unknowns - before.unknowns) for before, after in steps)
    closed = [len(after.resolved - before.resolved) for before, after in steps]
    targets = [turn.target for turn in turns]
    repeated = sorted(id for id in now.ids - now.resolved if targets.count(id) >= 3)
    return {
        UNSURE: r == 0,
        "looping": repeated,
        "spiralling": len(steps) >= 2 and opened > sum(closed),
        "accelerating": ratio > Fraction(3, 5),
        "steady": Fraction(1, 5) < ratio <= Fraction(3, 5),
        "stalled": ratio < Fraction(1, 5),
    }, {
        "turnCount": len(turns),
        "recentResolutionsLastTurn": closed[-1] if steps else 0,
        "newUnknownsPerTurn": opened / len(steps) if steps else None,
        "repeatedNodeIds": repeated,
    }


def health(now, turns):
    t, r, a, o, _, ratio = counts(now)
    patterns = [turn.pattern for turn in turns if turn.pattern]
    dominant = any(patterns.count(pattern) > len(patterns) / 2 for pattern in patterns)
    return {
        "repetitive": len(patterns) >= 3 and dominant,
        "too_broad": a > 3 and r < 2,
        "too_narrow": o == a == 1 and now.observations | now.active not in map(set, now.links),
        "user_overloaded": a > 4,
        "user_under_informed": o < 2 and now.asking,
        "healthy": a > 0 and now.asking and 0 < ratio < Fraction(9, 10),
    }, {
        "questionTypeDistribution": Counter(patterns) or None,
        "activeUnknownCount": a,
        "resolvedNodeRatio": float(ratio) if t else None,
        "hasActiveQuestion": now.asking,
        "summaryLength": now.length,
    }


def moves(turns):
    """For each step, the unknowns that it opened and the nodes that it closed."""
    return [
        (
            len(after.unknowns - before.unknowns),
            len(after.resolved - before.resolved)
            + min(len(before.active - after.ids), max(0, len(after.known) - len(before.known))),
        )
        for before, after in pairwise(turns)
    ]


def idle(turns, steps):
    return len(turns) > steps and not any(closed for _, closed in moves(turns)[-steps:])


def is_a_loop(turns, id):
    def tries(until):
        since = [n for n in range(1, until + 1) if id in turns[n].resolved - turns[n - 1].resolved]
        return [turn.target for turn in turns[max(since, default=0) : until + 1]].count(id)

    return any(
        turn.target == id and tries(n) >= 3 and not any(closed for _, closed in moves(turns[n:]))
        for n, turn in enumerate(turns)
    )


def later_progress(now, turns):
    _, r, a, _, k, ratio = counts(now)
    evidence, recent = progress(now, turns)[1], moves(turns)[-3:]
    bursts = [step for step in recent if step[0] > step[1]]
    outpaced = len(recent) >= 2 and sum(opened - closed for opened, closed in recent) > 0
    alone = r > 0 and not any(step[1] for step in recent if step not in bursts)
    rises = [len(y.active) > len(x.active) for x, y in pairwise(turns[-4:])]
    return {
        "looping": any(is_a_loop(turns, id) for id in evidence["repeatedNodeIds"]),
        "spiralling": (outpaced and (len(bursts) >= 2 or alone)) or rises == [True] * 3,
        "stalled": a and (idle(turns, 3) or (idle(turns, 2) and k <= len(turns[-3].known))),
        UNSURE: r == 0,
        "accelerating": ratio > Fraction(3, 5),
        "steady": ratio > Fraction(1, 5)
        or (
            ratio < Fraction(1, 5) and any(y.resolved - x.resolved for x, y in pairwise(turns[-4:]))
        ),
    }, evidence


def later_health(now, turns):
    rows, evidence = health(now, turns)
    rows["repetitive"] = rows["repetitive"] and now.active and idle(turns, 2)
    return rows, evidence


def quality(now, _):
    def rated(*ratings):
        return now.known & now.where(lambda node: node.get("confidence") in ratings)

    def with_sources(least):
        return now.known & now.where(lambda node: len(set(node.get("evidenceIds", []))) >= least)

    high, low = rated("high", "High", 0.8, 1), rated("low", 0)
    judged = high | low | rated("medium", 0.5) | with_sources(2)
    weighed = now.ids - now.unknowns - (now.where(lambda n: n["kind"] == "conclusion") - now.known)
    doubted = low | (now.provisional & weighed)
    hedged = rated("medium", 0.5) - with_sources(2)
    unsourced = now.observations - with_sources(1)
    backed = (with_sources(2) | (high - unsourced)) - doubted
    sources = {id for n in now.nodes if n["id"] in now.known for id in n.get("evidenceIds", [])}
    return {
        "weak": len(doubted) > len(weighed) / 2,
        "strong": not doubted | hedged and len(backed) >= max(2, 0.75 * len(now.known)),
        "mixed": len(now.known) >= 2 and len(judged) >= len(now.known) / 2,
    }, {
        "knownNodeCount": len(now.known),
        "ratedNodeCount": len(judged),
        "backedNodeCount": len(backed),
        "doubtedNodeCount": len(doubted),
        "distinctEvidenceCount": len(sources),
    }


def trajectory(now, turns):
    then, steps = turns[-4:][0], len(turns[-4:]) - 1
    known, links = len(now.known) - len(then.known), now.known_links - then.known_links
    resolved = len(now.resolved) - len(then.resolved)
    summary = None if None in (now.length, then.length) else now.length - then.length
    changes = {
        "knownNodeChange": known,
        "linkChange": links,
        "resolvedNodeChange": resolved,
        "summaryLengthChange": summary,
    }
    return {
        UNSURE: not steps,
        "growing": known > 0,
        "regressing": min(known, resolved) < 0,
        "consolidating": max(links, resolved) > 0,
        "flat": known == links == resolved == 0,
    }, {"stepCount": steps} | (changes if steps else dict.fromkeys(changes))


def trend(_, turns):
    active = [len(turn.active) for turn in turns[-4:]]
    overall, last = active[-1] - active[0], active[-1] - active[-2:][0]
    credited = Counter(
        before.pattern
        for before, after in pairwise(turns)
        for id in before.active
        if before.pattern and id in after.resolved
    )
    return {
        UNSURE: len(active) == 1,
        "steady": min(active) == max(active),
        "falling": overall < 0 and last <= 0,
        "rising": overall > 0 and last >= 0,
    }, {"activeUnknownCounts": active, "resolvedByPattern": credited}


def readiness(now, turns):
    _, r, a, _, k, _ = counts(now)
    clash = now.where(lambda node: node.get("status") == "contradicted")
    asked = any(turn.asking for turn in turns)
    met = {
        "ask": a > 0,
        "give_context": a > 0 or k == r == 0,
        "rephrase": a > 0 and asked,
        "move_on": a + asked >= 2,
        "summarise": k + r > 0,
        "narrow": a >= 2,
        "resolve_conflict": clash,
        "conclude": not clash and a == 0 and r > 0,
        "conclude_partly": not clash,
    }
    return {
        UNSURE: now.asking is None,
        "ready": clash or (now.asking and met["ask"]) or (not now.asking and met["conclude"]),
        "partly_ready": met["summarise"],
        "not_ready": True,
    }, {
        "preconditionsMet": [name for name in met if met[name]],
        "preconditionsUnmet": [name for name in met if not met[name]],
        "hasActiveQuestion": now.asking,
    }
