"""For a book: a worked example, and a page on each technique."""

from collections.abc import Callable, Sequence

from rizume import numberlink
from rizume.numberlink import Board
from rizume.numberlink.reasoning.steps import Step
from rizume.numberlink.reasoning.techniques import TITLES
from rizume.publish.chapter import Entry, Example, Lesson
from rizume.publish.figures import Figure
from rizume.wording import paragraph, say, translatable, translated

_SEED, _WORKED_STEPS = 20, 3
_PRIMERS = {
    "one-way-out": translatable(
        "A number, or the loose end of a line, has only one cell that it can go to. Draw it there."
    ),
    "corner": translatable("A line through a corner has only one way in and one way out."),
    "corridor": translatable("A cell that a line must use has only two sides open. The line takes both."),
    "dead-end": translatable("A line never enters a cell that it could not leave."),
    "different-labels": translatable("Lines of different numbers never join, so mark a cross between them."),
    "no-loop": translatable("A line never closes on itself."),
    "side-by-side": translatable(
        "Two parts of one line that lie side by side join there. Any longer way would allow a second "
        "solution."
    ),
    "diagonal": translatable(
        "Where a line turns, the cell inside the turn holds a number or a line that turns the same way. "
        "This runs on along the diagonal."
    ),
    "no-u-turn": translatable(
        "A line never runs back beside itself, since a short cut would then be a second solution."
    ),
    "cut-off": translatable("Never draw a link that would wall a number off from its partner."),
    "closed-area": translatable("Never close off cells that no pair could then pass through."),
    "rim": translatable(
        "Two pairs whose numbers take turns along the edge, or along a wall of lines, would have to cross."
    ),
    "narrow-place": translatable(
        "If as many pairs must pass through a gap as it has cells, each cell goes to one of them."
    ),
    **dict.fromkeys(
        ("supposition", "nested-supposition"),
        translatable(
            "Suppose that a link is drawn, or left out, and follow what must come of it. If the rules break, "
            "the opposite is true."
        ),
    ),
}


def worked_example() -> Lesson:
    made = next(numberlink.generate(size=5, level=1, seed=_SEED, jobs=1))
    steps = [step for step in numberlink.explain(made.board).steps if step.links][:_WORKED_STEPS]
    examples = [Example(_figure(step), f"{number}. {step.text}") for number, step in enumerate(steps, 1)]
    whole = Figure(numberlink.draw(made.board, made.paths), is_solution=True)
    examples.append(Example(whole, say("Each line leaves the others less room, until every pair is joined.")))
    lead = say("Here are the first steps of an easy puzzle.")
    return Lesson(say("Numberlink"), paragraph([lead, _key()]), examples)


def techniques(entries: Sequence[Entry], path_of: Callable[[Board], Sequence[Step]]) -> list[Lesson]:
    users: dict[str, list[tuple[Entry, int, Step]]] = {}
    for entry in entries:
        firsts = {
            step.technique: (entry, at, step) for at, step in reversed(list(enumerate(path_of(entry.puzzle))))
        }
        for technique, use in firsts.items():
            users.setdefault(technique, []).append(use)
    lessons = []
    for uses in (users[technique] for technique in TITLES if technique in users):
        first, _, step = uses[0]
        lead = [
            translated(_PRIMERS[step.technique]),
            say("It first comes up in puzzle {number}.", number=first.number),
        ]
        # The earliest step spoils the puzzle least.
        shown = sorted((use for use in uses if not use[0].is_secret), key=lambda use: use[1])[:1]
        examples = [
            Example(
                _figure(one),
                paragraph([one.text, say("This is from puzzle {number}.", number=entry.number), _key()]),
            )
            for entry, _, one in shown
        ]
        lessons.append(Lesson(say("Numberlink: {title}", title=step.title), paragraph(lead), examples))
    return lessons


def _figure(step: Step) -> Figure:
    return Figure(step.draw(), keeps_tints=True)


def _key() -> str:
    return say(
        "The cell in row 2 and column 3 is written r2c3. A new line is hollow, and a cross bars the way."
    )
