# A tab-separated table with the columns sample, map and, optionally, motifs.
samples: samples.tsv
results: results
# The programs' flags without their dashes, such as {resolution: 10000}; a switch takes the value true.
map: {} # How maps are read: resolution, chrom-sizes, bins, pool.
loops: {}
domains: {}
