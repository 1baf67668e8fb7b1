# A small map whose loop and domains are known, for the tests of builds and installations.

# write_planted_map FILE: 3 Mb of bedGraph2 with domains that meet at 0.7 and 1.8 Mb, and a loop from 1 to 1.3 Mb.
write_planted_map() {
    awk 'function domain(bin) { return (bin >= 70) + (bin >= 180) }
    BEGIN { for (i = 0; i < 300; i++) for (j = i; j < 300; j++) {
        loop = 1 + 7 * exp(-sqrt((i - 100) ^ 2 + (j - 130) ^ 2))
        count = int(400 / (j - i + 1) * loop * (domain(i) == domain(j) ? 3 : 1))
        print "chr1", i * 1e4, (i + 1) * 1e4, "chr1", j * 1e4, (j + 1) * 1e4, count
    }}' >"$1"
}

# has_planted_loop FILE.bedpe: it is the only loop.
has_planted_loop() {
    awk '!/^#/ { print $1, $2, $5 }' "$1" | diff - <(echo chr1 1000000 1300000)
}

# has_planted_domain FILE.bed: the middle domain is there, to within two bins.
has_planted_domain() {
    awk '($2 - 7e5) ^ 2 <= 4e8 && ($3 - 18e5) ^ 2 <= 4e8 { found = 1 } END { exit !found }' "$1" || { cat "$1" && false; }
}
