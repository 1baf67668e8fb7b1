#!/usr/bin/env bash
# report.sh FOLDER: from two maps to tables, a figure and a report, under names that are markup.
set -euo pipefail
source "$(dirname "$0")/../support/programs.sh"
source "$(dirname "$0")/../support/planted.sh"

odd=$'</text><script>&"\xff'
write_planted_map wild.bg2
awk '{$7 = int($7 / 2 + 0.5 + ($2 + $5) % 3)} ($2 - 1e6) ^ 2 + ($5 - 13e5) ^ 2 < 5e8 {$7 = 20} 1' wild.bg2 >mutant.bg2
printf 'chr1\t1004000\t1100000\t%s\t0\t+\nchr1\t100000\t200000\tB\t0\t-\n' "$odd" >genes.bed

giloop-report --quiet wild.bg2 --name "$odd" mutant.bg2 --genes genes.bed --title "$odd" --compartment-resolution 20k -o report
giloop-loops --quiet mutant.bg2 -o loops.bedpe
giloop-domains --quiet mutant.bg2 -o domains.bed
giloop-compartments --quiet mutant.bg2 --genes genes.bed --resolution 20k -o e1.bedgraph --insulation insulation.bedgraph \
    --saddle saddle.tsv >metrics
for pair in loops.bedpe:loops.bedpe domains.bed:domains.bed e1.bedgraph:compartments.bedgraph \
    insulation.bedgraph:insulation.bedgraph saddle.tsv:saddle.tsv; do
    cmp "${pair%:*}" "report/mutant.${pair#*:}"
done
wild_loops=report/__text__script____.loops.bedpe
has_planted_loop $wild_loops

giloop-quantify --quiet $wild_loops --name wild --list loops.bedpe wild.bg2 mutant.bg2 --genes genes.bed >strengths.tsv
giloop-compare --quiet wild.bg2 mutant.bg2 --loops $wild_loops -o changes.bedpe 2>/dev/null
giloop-plot --quiet wild.bg2 --name "$odd" mutant.bg2 --loops changes.bedpe --arcs --view triangle --genes genes.bed \
    --signal insulation.bedgraph --name "$odd" --peaks domains.bed -o figure.svg

python3 - <<'END'
import csv
import os
from html.parser import HTMLParser
from urllib.parse import unquote
from xml.etree import ElementTree

ODD = '</text><script>&"\ufffd'

def texts(svg):
    elements = list(ElementTree.fromstring(svg.encode()).iter())
    assert not any("script" in element.tag for element in elements)
    return [element.text for element in elements if element.tag.endswith("}text")]

figure = texts(open("figure.svg", encoding="utf-8").read())
assert figure.count(ODD) == 3 and "Weaker in mutant" in figure, figure

class Page(HTMLParser):
    tags, text, pictures, links = [], [], [], []
    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        attributes = dict(attributes)
        if tag == "img":
            assert attributes["src"].startswith("data:image/svg+xml")
            self.pictures.append(texts(unquote(attributes["src"].split(",", 1)[1])))
        if tag == "a":
            self.links.append(attributes["href"])
    def handle_data(self, data):
        self.text.append(data)

Page().feed(open("report/report.html", encoding="utf-8").read())
assert not {"script", "link", "text"} & set(Page.tags) and Page.text.count(ODD) >= 4
assert len(Page.pictures) >= 8 and ODD in Page.pictures[0]
assert sorted(link[2:] for link in Page.links) == sorted(set(os.listdir("report")) - {"report.html"})
assert any("Loops were called at 10 kb" in text for text in Page.text)

rows = list(csv.DictReader(open("strengths.tsv", errors="replace"), delimiter="\t", quoting=csv.QUOTE_NONE))
loop = next(row for row in rows if row["start1"] == "1000000")
assert loop["in_wild"] == "1" and loop["genes1"] == ODD and loop["regulation"] == "promoter_none"
assert float(loop["enrichment_wild"]) > 2.5 and float(loop["enrichment_mutant"]) < 1.3, loop

# The map falls as 1 / distance within a domain.
decay = [[float(cell) for cell in line.split()] for line in open("report/mutant.decay.tsv") if line[0] != "#"]
assert all(a[2] > b[2] for a, b in zip(decay, decay[1:10])) and decay[-1][0] > 2e6
END

refuses "both be named wild" giloop-report wild.bg2 wild.bg2 -o twice
refuses "cannot make the folder" giloop-report wild.bg2 -o absent/report
[[ ! -e twice ]]
refuses "give --kind" giloop-quantify domains.bed wild.bg2
refuses "only one of" giloop-compartments wild.bg2 --genes genes.bed --orient e1.bedgraph
refuses "layout does not go with one map" giloop-plot wild.bg2 --layout ratio -o a.png
