"""Invented memories, and stores of each kind that hold them."""

from tests.support import topic, topics_store

DAILY = "memory/2025-03-04.md"
FACTS = [
    "The night ferry leaves from the second pier on weekdays",
    "Mara wants invoices as PDF, with amounts in euros",
    "Never deploy the ticket kiosk on a Friday",
    "Tide tables come from the coast guard each spring",
    "Olek is the mechanic to call when the diesel pump fails",
    "Bicycles travel free, but trailers need a booking",
    "Storm warnings close the outer breakwater to walkers",
    "Payroll runs on the last Thursday of the month",
    "The cafe orders its bread from the bakery in Lund",
    "Hull paint must be copper-free under harbour law",
    "School groups get a discount when they book online",
    "Lost property is kept for ninety days in the blue shed",
]
CHINESE = [
    "夜间渡轮在工作日从二号码头出发",
    "玛拉希望发票用 PDF，金额用欧元",
    "不要在周五部署售票机",
    "潮汐表每年春天由海岸警卫队提供",
    "柴油泵出故障时联系机修工老李",
]


def bullets(lines):
    return "".join(f"- {line}\n" for line in lines)


def workspace(daily=("Swept the deck",), index="# Memory\n"):
    return {"SOUL.md": "Be kind.\n", "MEMORY.md": index, DAILY: "# Tuesday\n\n" + bullets(daily)}


def topics(bodies):
    return topics_store({f"fact-{n}": topic(f"fact-{n}", body) for n, body in enumerate(bodies)})


def shared(entries):
    return {"KNOWLEDGE.md": "# Knowledge\n\n" + "\n".join(entries), "RULES.md": "# Rules\n"}
