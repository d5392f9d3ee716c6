"""Show a language model which span it is asked about."""

from lexicon.convert.scorers.question import Question


def marked(question: Question, context: int) -> str:
    """The span in brackets, with so many characters on each side: 수력 【발전】을."""
    text, start, end = question.text, question.start, question.end
    return (
        f"{text[max(0, start - context) : start]}【{text[start:end]}】{text[end : end + context]}"
    )
