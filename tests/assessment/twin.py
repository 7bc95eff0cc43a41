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


def expected(snapshots):
    """Each dimension's value and evidence for the last snapshot."""
    turns = [Turn(snapshot) for snapshot in snapshots]
    tables = {
        "phase": phase,
        "progress": progress,
        "conversationHealth": health,
        "evidenceQuality": quality,
        "understandingTrajectory": trajectory,
        "uncertaintyTrend": trend,
        "behaviourReadiness": readiness,
    }
    found = {}
    for name, table in tables.items():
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


def quality(now, _):
    def rated(*ratings):
        return now.known & now.where(lambda node: node.get("confidence") in ratings)

    def with_sources(least):
        return now.known & now.where(lambda node: len(set(node.get("evidenceIds", []))) >= least)

    high, low = rated("high", "High", 0.8, 1), rated("low", 0)
    judged = high | low | rated("medium", 0.5) | with_sources(2)
    doubted = low | (now.provisional - now.unknowns)
    unsourced = now.observations - with_sources(1)
    backed = (with_sources(2) | (high - unsourced)) - doubted
    sources = {id for n in now.nodes if n["id"] in now.known for id in n.get("evidenceIds", [])}
    return {
        "weak": len(doubted) > len(now.ids - now.unknowns) / 2,
        "strong": not doubted and len(backed) >= max(2, 0.75 * len(now.known)),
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
    quiet = now.asking is False and not clash
    met = {
        "ask": now.asking and a > 0,
        "give_context": now.pattern and a > 0,
        "rephrase": now.target and [turn.target for turn in turns[-2:]] == [now.target] * 2,
        "move_on": now.asking and a >= 2,
        "summarise": k >= 2,
        "narrow": a >= 3,
        "resolve_conflict": clash,
        "conclude": quiet and a == 0 and r > 0,
        "conclude_partly": quiet and a > 0 and k > 0,
    }
    return {
        UNSURE: now.asking is None,
        "ready": met["ask"] or met["resolve_conflict"] or met["conclude"],
        "partly_ready": any(met.values()),
        "not_ready": True,
    }, {
        "preconditionsMet": [name for name in met if met[name]],
        "preconditionsUnmet": [name for name in met if not met[name]],
        "hasActiveQuestion": now.asking,
    }
