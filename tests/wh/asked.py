from workbench.wh import generate


def kept(document, **options):
    return [question for question in generate(document, **options) if question.status == "kept"]


def asked(document, **options):
    return [(question.question, question.answer) for question in kept(document, **options)]
