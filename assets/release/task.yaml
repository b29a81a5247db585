task: "{{ task }}"
custom_dataset: !function utils.load_{{ form }}
test_split: "{{ tested }}"
{% if has_examples %}
training_split: train
fewshot_split: train
{% endif %}
{% if form == "open" %}
description: "Answer with only a few words. If the text gives no answer, write \"unanswerable\".\n\n"
output_type: generate_until
doc_to_text: !function utils.prompt
doc_to_target: !function utils.target
process_results: !function utils.score_open
generation_kwargs:
  until: ["\n"]
  do_sample: false
  max_gen_toks: 64
{% else %}
description: "Answer with only the letter of the right option.\n\n"
output_type: multiple_choice
doc_to_text: !function utils.prompt
doc_to_choice: !function utils.letters
doc_to_target: label
process_results: !function utils.score_choice
{% endif %}
metric_list:
{% for metric in (("exact_match", "f1", "any_order") if form == "open" else ("acc",)) %}
  - metric: {{ metric }}
    aggregation: mean
    higher_is_better: true
{% endfor %}
{% if has_pairs %}
  - metric: pairs
    aggregation: !function utils.both_right
    higher_is_better: true
{% endif %}
metadata:
  version: 1.0
