"""One recipe in every format that is read."""

import csv
import io
import json

from workbench.formats.reading import read_numbered

TITLE = "Crème of leek"
INGREDIENTS = ["2 leeks", "½ cup cream", "salt and pepper"]
STEPS = ["Slice the leeks thinly.", "Simmer in a pot for 10 minutes; add the cream.", "Season, then serve."]
LISTED = "".join(f"- {line}\n" for line in INGREDIENTS)
NUMBERED = "".join(f"{n}. {step}\n" for n, step in enumerate(STEPS, 1))
SCHEMA = {"@type": "Recipe", "name": TITLE, "recipeIngredient": INGREDIENTS, "recipeInstructions": STEPS}
MARKDOWN = f"# {TITLE}\n\n## Ingredients\n\n{LISTED}\n## Directions\n\n{NUMBERED}"


def table(*rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


def tags(name, texts, attributes=""):
    return "".join(f"<{name}{attributes}>{text}</{name}>" for text in texts)


def read(content, name="recipe.dat"):
    return [item for _, item in read_numbered(content if isinstance(content, bytes) else content.encode(), name)]


SAME_RECIPE = {
    "markdown": MARKDOWN,
    "markdown with front matter, links and notes": f"""---
title: "{TITLE}"
tags: [soup
---
![a bowl](bowl.png)

My aunt made this every winter. Serve it to friends!

- Prep time: 5 min

### What you'll need

Use the freshest that you can find, since there is so little in it.

* 2 [leeks](https://example.org/leeks)
* [ ] ½ cup **cream**
* salt and
  pepper

### Method

1. Slice the leeks *thinly*.
1. Simmer in a pot for 10
   minutes; add the cream.[^1]

> Stir in butter if you like.

3) Season, then serve.

### Notes

Freeze what is left.

[^1]: Add milk instead.
""",
    "markdown with bold labels": f"**{TITLE}**\n\n**Ingredients:**\n\n{LISTED}\n**Instructions**\n\n{NUMBERED}",
    "text": f"{TITLE}\n\nINGREDIENTS:\n{LISTED}\nDIRECTIONS:\n{NUMBERED}",
    "text with misspelled headings": f"{TITLE}\nIngrediants\n{LISTED}Instuctions\n{NUMBERED}",
    "text with underlined headings": f"{TITLE}\n=====\n\nIngredients\n---\n{LISTED}\nPreparation\n---\n{NUMBERED}",
    "text with no headings": "\n".join([TITLE, "", *INGREDIENTS, "", *STEPS]),
    "text with step labels": "\n".join(
        [TITLE, "Serves 4", "Ingredients", *INGREDIENTS, "Steps", *(f"Step {n}\n{s}" for n, s in enumerate(STEPS, 1))]
    ),
    "text on three lines": f"{TITLE}\nIngredients: {'; '.join(INGREDIENTS)}\nMethod: {' '.join(NUMBERED.splitlines())}",
    "text, wrapped": f"{TITLE}\n\n{LISTED}\n" + "\n\n".join(step.replace("the ", "the\n") for step in STEPS),
    "text copied from a blog": f"Skip to content\nHome » Soups\nMake this tonight.\n\nIngredients you'll need\n"
    f"Leeks: use young ones.\n\n{TITLE}\n4.9 from 12 votes\nIngredients\n1x2x\n{LISTED}"
    f"Instructions\n{NUMBERED}Advertisement\nNotes\nFreeze it.",
    "an e-mail": f"From: a@example.org\nSubject: Re: {TITLE}\n\nHi all,\n\n{LISTED}\n{NUMBERED}\nLet me know!",
    "a quoted reply": "".join(f"> {line}\n" for line in f"{TITLE}\n\n{LISTED}\n{NUMBERED}".splitlines()),
    "an obsidian note": MARKDOWN.replace("leeks", "[[Leek|leeks]]").replace("cream", "==cream==") + "%%ask%% #soup",
    "front matter with the ingredients": f"---\ntitle: {TITLE}\ningredients:\n{LISTED}---\n{NUMBERED}",
    "html with no closing tags": f"<html><h1>{TITLE}</h1><h2>Ingredients</h2><ul><li>{'<li>'.join(INGREDIENTS)}</ul>"
    f"<h2>Method</h2><p>{'<p>'.join(STEPS)}",
    "json-ld": json.dumps(SCHEMA),
    "json-ld array": json.dumps([{"@type": "Person", "name": "x"}, SCHEMA], indent=2),
    "json-ld graph with sections": json.dumps(
        {
            "@graph": [
                {"@type": "WebPage"},
                SCHEMA
                | {
                    "@type": ["Recipe", "NewsArticle"],
                    "name": "Cr&egrave;me of leek",
                    "recipeInstructions": [
                        {"@type": "HowToStep", "name": "Slice", "text": f"<p>{STEPS[0]}</p>"},
                        {
                            "@type": "HowToSection",
                            "name": "For the soup",
                            "itemListElement": [{"@type": "HowToStep", "text": step} for step in STEPS[1:]],
                        },
                    ],
                },
            ]
        }
    ),
    "json in a code fence": f"```json\n{json.dumps(SCHEMA)}\n```\n",
    "html with json-ld": '<!DOCTYPE html><script type="application/ld+json">{broken</script>'
    f'<script type="application/ld+json">{json.dumps(SCHEMA)}</script><p>{"Buy now! " * 20_000}</p>',
    "html with microdata": '<html><div itemscope itemtype="https://schema.org/Recipe">'
    + tags("h1", [TITLE], ' itemprop="name"')
    + tags("li", INGREDIENTS, ' itemprop="recipeIngredient"')
    + tags("ol", [tags("li", STEPS)], ' itemprop="recipeInstructions"'),
    "html with neither": f"<html><nav><li>Home</li></nav><h1>{TITLE}</h1><h2>Ingredients</h2>"
    f"<ul>{tags('li', INGREDIENTS)}</ul><h2>Method</h2><ol>{tags('li', STEPS)}</ol><footer>Add a comment.</footer>",
    "json lines": "# exported\n" + json.dumps({"Title": TITLE, "ingredients": INGREDIENTS, "steps": STEPS}) + "\n\n",
    "csv": table(["title", "ingredients", "directions"], [TITLE, "\n".join(INGREDIENTS), NUMBERED]),
    "csv with semicolons, under a title": "My recipes\n"
    + table(["Directions", "Name", "Ingredients"], [], [NUMBERED, TITLE, "; ".join(INGREDIENTS)], delimiter=";"),
    "recipenlg": table(
        ["", "title", "ingredients", "directions", "link", "source", "NER"],
        [0, TITLE, json.dumps(INGREDIENTS), json.dumps(STEPS), "example.org/1", "Gathered", '["leeks"]'],
    ),
    "csv with python lists": table(["name", "ingredients", "steps"], [TITLE, repr(INGREDIENTS), repr(STEPS)]),
}
CONLLU = """# newdoc id = tea
# text = Boil it.
1\tBoil\tboil\tVERB\t_\tMood=Imp\t0\troot\t_\t_
2\tit\tit\tPRON\t_\t_\t1\tobj\t_\tSpaceAfter=No
3\t.\t.\tPUNCT\t_\t_\t1\tpunct\t_\t_
"""
