from workbench.qa.contexts import NO_ANSWER


def chat_messages(question: str, context: str) -> list[dict[str, str]]:
    """One message, since not every model takes a system's."""
    request = f'Answer with only a few words. If the text gives no answer, write "{NO_ANSWER}".'
    text = f"{request}\n\nText:\n{context}" if context else "Answer with only a few words."
    return [{"role": "user", "content": f"{text}\n\nQuestion: {question}"}]
