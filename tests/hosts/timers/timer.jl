# As timer.c.
using GILoop

for line in eachline()
    job, path = String.(split(line, ' '; limit=2))
    call, source = job == "pixels" ? (pixels_table, matrix_pixels(open_map(path), 0, 10_000, 0)) :
                   (job == "loops" ? loops : domains, path)
    seconds = @elapsed table = call(source)
    println(seconds, ' ', length(first(table)))
end
