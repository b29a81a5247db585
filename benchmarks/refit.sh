#!/bin/sh
# Refits every model in assets/models. usage: refit.sh DATA [LAYER...]
# DATA has cookbook/, recipes/ and r2vq/{train.csv,train.text.jsonl,dev.csv}.
set -eu
data=$1
shift
layers=${*:-events links frames roles chains hidden kitchen}
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
export OPENBLAS_NUM_THREADS=1

python benchmarks/kitchen_labels.py "$data" "$work/kitchens.jsonl"
python -m workbench --store "$work/kitchens.sqlite" import "$work/kitchens.jsonl"
# f-64SN6K8N is in the test file too, under another id.
awk '/^# newdoc id/ { keep = ($NF != "f-64SN6K8N") } keep' "$data/r2vq/train.csv" >"$work/train.csv"
python -m workbench --store "$work/train.sqlite" import "$work/train.csv"
python -m workbench --store "$work/dev.sqlite" import "$data/r2vq/dev.csv"

for layer in $layers; do
    case $layer in
    kitchen) store=kitchens ;;
    frames | roles) store=dev ;; # the training file has neither
    *) store=train ;;
    esac
    python -m workbench --store "$work/$store.sqlite" annotate --fit --parser spacy --layer "$layer" --models assets/models
done
