#!/usr/bin/env bash
# programs.sh FOLDER: giloop-plot, and the log of giloop-train that it draws.
set -euo pipefail
source "$(dirname "$0")/../support/programs.sh"

# map CHROM BIN: a map with one loop, between bins 100 and 130.
map() {
    awk -v OFS='\t' -v c="$1" -v b="$2" 'BEGIN {for (i = 0; i < 300; i++) for (j = i; j < 300; j++) {
        away = sqrt((i - 100) ^ 2 + (j - 130) ^ 2)
        print c, i * b, (i + 1) * b, c, j * b, (j + 1) * b, int(400 / (j - i + 1) * (1 + 7 * exp(-away)))
    }}'
}
plot() { giloop-plot --quiet --dpi 50 "$@"; }
map chr1 10000 >map.bg2

# Its own calls are those of the other programs.
giloop-loops --quiet map.bg2 -o loops.bedpe
giloop-domains --quiet map.bg2 -o domains.bed
plot map.bg2 --region chr1:0.5M-2M -o called.png
plot map.bg2 --region chr1:0.5M-2M -o given.png --loops loops.bedpe --name Loops --domains domains.bed --name Domains
plot map.bg2 --region chr1:0.5M-2M -o bare.png --loops none --domains none
cmp called.png given.png
cmp -s called.png bare.png && exit 1

map chr1 100000 >coarse.bg2
plot coarse.bg2 -o coarse.png 2>message
grep -q "no loops are drawn" message && grep -q "no domains are drawn" message && [[ -s coarse.png ]]

# The quick start, with the programs that are already built, does what a coarse map allows.
mkdir examples build
ln -s "$1" build/examples
cp "$(dirname "$0")/../../examples/quickstart" examples
echo 'BUILD_PACKAGES=(); install_packages() { :; }; configure() { :; }; ninja() { :; }' >examples/prepare.sh
map chr1 40000 >middling.bg2
for name in middling coarse; do
    examples/quickstart $name.bg2 2>$name.message
    grep -q "no loops are called" $name.message
    rm build/quickstart/region.png build/quickstart/report/report.html
done
grep -q "domains in" middling.message
grep -q "no domains are called" coarse.message
refuses "cannot open absent" examples/quickstart absent

map chr1 5000 >fine.bg2
plot fine.bg2 --resolution 5k -o fine.png 2>message
grep -q "no domains are drawn" message && exit 1

odd=$'<script>&\xff]]>'
map "$odd" 10000 >odd.bg2
: >empty.bed
for ending in svg pdf; do
    plot odd.bg2 -o odd.$ending --title "$odd"$'\t)\\' --domains empty.bed --name "$odd" --probability
done
python3 - <<'END'
import re
from xml.etree import ElementTree

root = ElementTree.parse("odd.svg").getroot()
tags = [element.tag.split("}")[1] for element in root.iter()]
assert root.get("width") == "360pt" and tags.count("image") == 4 and "script" not in tags
pdf = open("odd.pdf", "rb").read()
table = int(re.search(rb"startxref\s+(\d+)\s+%%EOF\s*$", pdf)[1])
assert re.match(rb"xref|\d+ 0 obj", pdf[table:]) and pdf.count(b"/Subtype /Image") == 4
END

# Two maps share one reading of their labels and one scan, which each tell of themselves.
map chr2 10000 >second.bg2
printf 'chr%s\t1000000\t1010000\tchr%s\t1300000\t1310000\n' 1 1 2 2 1 2 >labels.bedpe
python3 -c 'for n in 1, 2: print(f">chr{n}\n" + "ACGT" * 750000)' >genome.fa
printf '>MA0 CTCF\nA [9 0]\nC [0 9]\nG [0 0]\nT [0 0]\n' >short.jaspar
train() {
    giloop-train -o model --from bundled --epochs 2 --epoch-steps 1 --batch 1 --validation none --labels labels.bedpe "$@"
}
train --log log --genome genome.fa --matrices short.jaspar map.bg2 --chrom chr1 second.bg2 --chrom chr2 >rows 2>message
[[ $(grep -c "join two chromosomes" message) == 1 && $(grep -c "too short" message) == 1 ]]
cmp rows log
refuses "also named" train --log labels.bedpe map.bg2

plot --kind training log -o training.png
plot --kind apa map.bg2 -o apa.png
printf 'chr1\t1000000\t1300000\n' >one.bed
plot --kind aggregate-domains map.bg2 --domains one.bed -o aggregate.png
plot --kind activation map.bg2 --region chr1:1M-1.3M -o activation.png
for kind in pr roc recovery; do plot --kind $kind --labels labels.bedpe loops.bedpe -o $kind.png; done
[[ $(cksum {training,activation,apa,aggregate,pr,roc,recovery}.png | cut -d ' ' -f 1 | sort -u | wc -l) == 7 ]]

refuses 'no --kind "pie"' plot --kind pie map.bg2 -o a.png
refuses "labels is required" plot --kind pr loops.bedpe -o a.png
refuses "must end in .png" plot map.bg2 -o a.jpg
refuses "name must follow" plot map.bg2 --name Ours --loops loops.bedpe -o a.png
refuses "loops does not go" plot --kind pr --labels labels.bedpe --loops loops.bedpe loops.bedpe -o a.png
refuses "takes one --loops" plot --kind apa map.bg2 --loops loops.bedpe --loops labels.bedpe -o a.png
refuses "one map or two" plot map.bg2 map.bg2 map.bg2 -o a.png
[[ ! -e a.png && ! -e a.jpg ]]
